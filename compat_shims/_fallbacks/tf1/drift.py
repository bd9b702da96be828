"""Putting back behaviour that tf.compat.v1 lost."""

import sys
from functools import partial
from typing import Any, List, Optional

from compat_shims.toolkit import Change


def regularize_once(change: Change) -> None:
    from tensorflow.python.ops import variable_scope

    from compat_shims._fallbacks.tf1.switches import intercept

    if hasattr(variable_scope, "_LazyEvalTensor"):
        intercept(change, variable_scope._VariableStore, "_get_single_variable", partial(_get_variable, change))


def _get_variable(change: Change, original: Any, store: Any, *args: Any, **kwargs: Any) -> Any:
    import tensorflow.compat.v1 as tf
    from tensorflow.python.framework.ops import executing_eagerly_outside_functions

    name, regularizer = kwargs.get("name"), kwargs.get("regularizer")
    if not (name and regularizer) or name in store._vars or executing_eagerly_outside_functions():
        return original(store, *args, **kwargs)
    change.note()
    variable = original(store, *args, **{**kwargs, "regularizer": None})
    # A variable made inside a loop or a branch has its loss outside, like the variable itself.
    with tf.init_scope(), variable.graph.colocate_with(variable), tf.name_scope(name + "/Regularizer/"):
        loss = regularizer(variable)
    if loss is not None:
        variable.graph.add_to_collection(tf.GraphKeys.REGULARIZATION_LOSSES, loss)
    return variable


def seed_by_position(change: Change) -> None:
    from tensorflow.python.framework import random_seed

    from compat_shims._fallbacks.tf1.switches import intercept

    if hasattr(random_seed, "_graph_to_seed_dict"):
        intercept(change, random_seed, "get_seed", partial(_get_seed, change))


def _get_seed(change: Change, original: Any, op_seed: Optional[int]) -> Any:
    from tensorflow.python.framework import ops

    if op_seed is None and not ops.executing_eagerly_outside_functions():
        graph = ops.get_default_graph()
        if graph.seed is not None:
            change.note()
            op_seed = graph.version
    return original(op_seed)


def parse_flags(change: Change) -> None:
    from absl.flags import FlagValues

    def _parse_flags(flags: Any, args: Optional[List[str]] = None) -> List[str]:
        change.note()
        return list(flags(sys.argv[:1] + (sys.argv[1:] if args is None else args), known_only=True)[1:])

    facts = change.code.facts if change.code else None
    if facts is not None and "_parse_flags" in facts.attributes and "_parse_flags" not in facts.defined:
        change.set(FlagValues, "_parse_flags", _parse_flags)
