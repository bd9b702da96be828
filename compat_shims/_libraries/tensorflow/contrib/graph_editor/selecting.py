"""Finding a graph's operations and tensors. TensorFlow has kept the backward walk."""

import re
from typing import Any, List

import tensorflow as tf
from tensorflow.python.ops import op_selector

from compat_shims._libraries.tensorflow.contrib.refusals import refuse_unless


def filter_ops(ops: Any, positive_filter: Any) -> List[Any]:
    return [op for op in op_selector.make_list_of_op(ops) if positive_filter is True or positive_filter(op)]


def filter_ops_from_regex(ops: Any, regex: Any) -> List[Any]:
    return filter_ops(ops, lambda op: re.search(regex, op.name))


def get_name_scope_ops(ops: Any, scope: str) -> List[Any]:
    return filter_ops_from_regex(ops, f"^{scope.rstrip('/')}(/|$)")


def filter_ts(ops: Any, positive_filter: Any) -> List[Any]:
    """Among what the operations read, and then what they give."""
    ops = op_selector.make_list_of_op(ops)
    touched = {id(each): each for side in ("inputs", "outputs") for op in ops for each in getattr(op, side)}
    return [each for each in touched.values() if positive_filter is True or positive_filter(each)]


def filter_ts_from_regex(ops: Any, regex: Any) -> List[Any]:
    return filter_ts(ops, lambda tensor: re.search(regex, tensor.name))


def select_ops(*wanted: Any, graph: Any = None, positive_filter: Any = None, **restrictions: bool) -> List[Any]:
    refuse_unless(**{name: not value for name, value in restrictions.items()})
    found: List[Any] = []
    for each in wanted:
        if not isinstance(each, str) and not hasattr(each, "pattern"):
            found += op_selector.make_list_of_op(each, ignore_ts=True)
        elif graph is None:
            raise ValueError("To select operations by a pattern, pass graph=.")
        else:
            found += filter_ops_from_regex(graph, each)
    return filter_ops(list(dict.fromkeys(found)), positive_filter or True)


def get_forward_walk_ops(
    seed_ops: Any,
    inclusive: bool = True,
    within_ops: Any = None,
    within_ops_fn: Any = None,
    stop_at_ts: Any = (),
    control_outputs: Any = None,
) -> List[Any]:
    """A tensor as a seed stands for the operations that read it."""
    seeds = list(seed_ops) if op_selector.is_iterable(seed_ops) else [seed_ops]
    if seeds and isinstance(seeds[0], tf.Tensor):
        seeds = op_selector.get_consuming_ops(seeds)
    allowed = None if within_ops is None else set(op_selector.make_list_of_op(within_ops))
    # An empty `within_ops` stopped the walk, but kept its seeds.
    seeds = [op for op in dict.fromkeys(seeds) if not allowed or op in allowed]
    ends = set(map(id, op_selector.make_list_of_t(stop_at_ts)))
    walked, seen = list(seeds), set(seeds)
    for op in walked:
        readers = [reader for tensor in op.outputs if id(tensor) not in ends for reader in tensor.consumers()]
        for reader in readers + (op._control_outputs if control_outputs else []):
            if reader not in seen and (allowed is None or reader in allowed):
                if within_ops_fn is None or within_ops_fn(reader):
                    seen.add(reader)
                    walked.append(reader)
    return walked if inclusive else walked[len(seeds) :]


def get_walks_intersection_ops(
    forward_seed_ops: Any,
    backward_seed_ops: Any,
    forward_inclusive: bool = True,
    backward_inclusive: bool = True,
    within_ops: Any = None,
    within_ops_fn: Any = None,
    control_inputs: bool = False,
    control_outputs: Any = None,
    control_ios: Any = None,
) -> List[Any]:
    limits = {"within_ops": within_ops, "within_ops_fn": within_ops_fn}
    after = get_forward_walk_ops(
        forward_seed_ops, forward_inclusive, control_outputs=control_outputs or control_ios, **limits
    )
    before = set(
        op_selector.get_backward_walk_ops(
            backward_seed_ops, backward_inclusive, control_inputs=bool(control_inputs or control_ios), **limits
        )
    )
    return [op for op in after if op in before]
