"""Copying operations within their graph, and changing what they read."""

from typing import Any, Callable, Dict, List, NamedTuple, Optional, Tuple

import tensorflow as tf
from tensorflow.python.ops import control_flow_util, op_selector

from compat_shims._libraries.tensorflow.contrib.graph_editor import selecting
from compat_shims._libraries.tensorflow.contrib.refusals import refuse_unless


class View(NamedTuple):
    """Some of a graph's operations."""

    ops: List[Any]


class Copies:
    """What each operation and tensor became. Programs read the two private tables directly."""

    def __init__(self) -> None:
        self._transformed_ops: Dict[Any, Any] = {}
        self._transformed_ts: Dict[Any, Any] = {}

    def transformed(self, original: Any, missing_fn: Optional[Callable[[Any], Any]] = None) -> Any:
        return _look_up({**self._transformed_ops, **self._transformed_ts}, original, missing_fn)

    def original(self, transformed: Any, missing_fn: Optional[Callable[[Any], Any]] = None) -> Any:
        pairs = [*self._transformed_ops.items(), *self._transformed_ts.items()]
        return _look_up({copy: source for source, copy in pairs}, transformed, missing_fn)


def _look_up(table: Dict[Any, Any], keys: Any, missing: Optional[Callable[[Any], Any]]) -> Any:
    return tf.nest.map_structure(lambda key: table[key] if key in table else missing and missing(key), keys)


def view(*wanted: Any, graph: Any = None) -> View:
    if len(wanted) == 1 and isinstance(wanted[0], View):
        return wanted[0]
    return View(selecting.select_ops(*wanted, graph=graph))


def add_control_inputs(op: Any, cops: Any) -> None:
    op._add_control_inputs(op_selector.make_list_of_op(cops, allow_graph=False))


def reroute_ts(ts0: Any, ts1: Any, can_modify: Any = None, cannot_modify: Any = None) -> int:
    """What read a tensor of `ts1` now reads its partner in `ts0`. Gives the number of inputs that changed."""
    sources, replaced = op_selector.make_list_of_t(ts0), op_selector.make_list_of_t(ts1)
    if len(sources) != len(replaced):
        raise ValueError(f"{len(sources)} tensors cannot take the place of {len(replaced)}.")
    allowed = None if can_modify is None else set(op_selector.make_list_of_op(can_modify))
    barred = set(op_selector.make_list_of_op(cannot_modify or []))
    changes = []
    for new, old in zip(sources, replaced):
        if not (new.dtype.is_compatible_with(old.dtype) and new.shape.is_compatible_with(old.shape)):
            raise ValueError(f"{new} cannot take the place of {old}.")
        for reader in dict.fromkeys(old.consumers() if new is not old else ()):
            if reader not in barred and (allowed is None or reader in allowed):
                changes += [(reader, place, new) for place, each in enumerate(reader.inputs) if each is old]
    for reader, place, new in changes:
        reader._update_input(place, new)
    return len(changes)


def copy_with_input_replacements(
    sgv: Any,
    replacement_ts: Any,
    dst_graph: Any = None,
    dst_scope: str = "",
    src_scope: str = "",
    reuse_dst_scope: bool = False,
) -> Tuple[View, Copies]:
    ops, copies = sorted(view(sgv).ops, key=lambda op: op._id), Copies()
    if not ops:
        return View([]), copies
    graph = ops[0].graph
    refuse_unless(dst_graph=dst_graph in (None, graph), sgv=not any(map(control_flow_util.IsInWhileLoop, ops)))
    scope = dst_scope.rstrip("/")
    scope = scope and (scope if reuse_dst_scope else graph.unique_name(scope)) + "/"
    cut = len(src_scope.rstrip("/")) + bool(src_scope)

    made = copies._transformed_ts
    for op in ops:
        inputs = [made[each] if each in made else replacement_ts.get(each, each) for each in op.inputs]
        copy = copies._transformed_ops[op] = _copy(op, graph.unique_name(scope + op.name[cut:]), inputs)
        made.update(zip(op.outputs, copy.outputs))
    for op, copy in copies._transformed_ops.items():
        add_control_inputs(copy, [copies._transformed_ops.get(each, each) for each in op.control_inputs])
    # Rerouting can have made an operation read a later one, which had no copy yet.
    reroute_ts(list(made.values()), list(made), can_modify=copies._transformed_ops.values())
    _join_collections(graph, copies, lambda key: scope + key[cut:])
    return View(list(copies._transformed_ops.values())), copies


def _copy(op: Any, name: str, inputs: List[Any]) -> Any:
    """`Graph.create_op` would add the device and the control inputs of the caller's scopes."""
    node = tf.compat.v1.NodeDef()
    node.CopyFrom(op.node_def)
    node.name = name
    make = getattr(tf.Operation, "from_node_def", tf.Operation)
    return make(node, op.graph, inputs, op._output_types, [], op._input_types, op._original_op, op.op_def)


def _join_collections(graph: Any, copies: Copies, renamed: Callable[[str], str]) -> None:
    standard = list(vars(tf.compat.v1.GraphKeys).values())
    by_identity = {id(old): new for old, new in [*copies._transformed_ops.items(), *copies._transformed_ts.items()]}
    for key in graph.get_all_collection_keys():
        for member in graph.get_collection(key):
            if id(member) in by_identity:
                graph.add_to_collection(key if key in standard else renamed(key), by_identity[id(member)])


def graph_replace(
    target_ts: Any, replacement_ts: Any, dst_scope: str = "", src_scope: str = "", reuse_dst_scope: bool = False
) -> Any:
    """The targets, computed anew from the replacements."""
    between = selecting.get_walks_intersection_ops(list(replacement_ts), tf.nest.flatten(target_ts), control_ios=True)
    if not between:
        raise ValueError("No target depends on a tensor that is to be replaced.")
    _, copies = copy_with_input_replacements(between, replacement_ts, None, dst_scope, src_scope, reuse_dst_scope)
    return copies.transformed(target_ts, lambda untouched: untouched)
