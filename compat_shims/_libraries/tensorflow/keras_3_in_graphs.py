"""Keras 3's layers used as building blocks of a graph that a session runs."""

import sys
from collections import Counter
from typing import Any, Dict

from compat_shims._libraries.keras.shared import internals
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call

_OLD_CODE: Dict[str, Any] = {"changed": "2.0", "versions": ">=2.16", "library": "tensorflow", "for_old_code": True}


def draw_seed(call: Call) -> Any:
    if not _is_for_old_session(call):
        return call.proceed()
    import tensorflow as tf

    call.note()
    dtype, seed = call.instance.state.dtype, internals.initial_seed(call.instance)
    return tf.random.uniform([2], maxval=tf.int32.max, dtype=dtype, seed=seed)


def name_within_graph(call: Call) -> Any:
    # Keras keeps its own count as well, for whatever is built outside this graph.
    numbered = call.proceed()
    if not _is_for_old_session(call):
        return numbered
    import tensorflow as tf

    (name,) = (*call.args, *call.kwargs.values())
    with tf.init_scope():
        graph = tf.compat.v1.get_default_graph()
    # On the graph, whose names have to stay unique after the next install() too.
    used = graph._compat_shims_layer_names = getattr(graph, "_compat_shims_layer_names", Counter())
    within_graph = f"{name}_{used[name]}" if used[name] else name
    used[name] += 1
    if within_graph != numbered:
        call.note()
    return within_graph


def _is_for_old_session(call: Call) -> bool:
    ops = sys.modules.get("tensorflow.python.framework.ops")
    return ops is not None and not ops.executing_eagerly_outside_functions() and call.era().precedes("2.0")


SHIMS = [
    Adapt(
        "keras.src.random.seed_generator.SeedGenerator.next",
        draw_seed,
        fidelity="approximate",
        reason="Keras 3 advances a layer's seed with an assignment that no session runs, so dropout would draw one "
        "mask for ever. Each run now draws a new seed; the masks are not those of TensorFlow 1.",
        fix="use tf.compat.v1.nn.dropout or tf.random",
        silent=True,
        **_OLD_CODE,
    ),
    Adapt(
        "keras.src.utils.naming.uniquify",
        name_within_graph,
        reason="Keras 3 numbers layers through the process, not within a graph, so a checkpoint fits no second graph.",
        fix="give every layer a name",
        symptom="not found in checkpoint",
        **_OLD_CODE,
    ),
]
