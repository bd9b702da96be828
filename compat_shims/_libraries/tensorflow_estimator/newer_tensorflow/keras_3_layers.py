"""Keras 3's layers inside a model_fn."""

import sys
from collections import defaultdict
from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims.toolkit import Call

_COUNTS = "object_name_uids"


def call_model_fn(call: Call) -> Any:
    state = sys.modules.get("keras.src.backend.common.global_state")
    if state is None:
        return call.proceed()
    graph = tf.get_default_graph()
    counts = graph._compat_shims_layer_counts = getattr(graph, "_compat_shims_layer_counts", defaultdict(int))
    outer = state.get_global_attribute(_COUNTS)
    state.set_global_attribute(_COUNTS, counts)
    try:
        spec = call.proceed()
    finally:
        state.set_global_attribute(_COUNTS, outer)
    if counts:
        call.note()
    return _with_state_updates(spec, graph) if counts and getattr(spec, "train_op", None) is not None else spec


def _with_state_updates(spec: Any, graph: Any) -> Any:
    """Keras 3 advances a seed with an assignment that nothing depends on, which a session would never run."""
    advances = [
        op
        for op in graph.get_operations()
        if op.type == "AssignVariableOp"
        and "seed_generator_state" in op.inputs[0].name
        and not op.name.startswith(op.inputs[0].op.name + "/")
    ]
    return spec._replace(train_op=tf.group(spec.train_op, *advances)) if advances else spec
