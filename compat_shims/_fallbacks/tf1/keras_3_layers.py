"""Keras 3's layers in a graph that a session runs."""

from collections import Counter
from typing import Any
from weakref import WeakKeyDictionary

import tensorflow as tf
from tensorflow.python.framework import ops

from compat_shims.toolkit import Call

_names_used: "WeakKeyDictionary[Any, Counter[str]]" = WeakKeyDictionary()


def draw_seed(call: Call) -> Any:
    if not _is_for_old_session(call):
        return call.proceed()
    call.note()
    generator = call.instance
    return tf.random.uniform([2], maxval=tf.int32.max, dtype=generator.state.dtype, seed=generator._initial_seed)


def name_within_graph(call: Call) -> Any:
    # Keras keeps its own count as well, for whatever is built outside this graph.
    numbered = call.proceed()
    if not _is_for_old_session(call):
        return numbered
    (name,) = (*call.args, *call.kwargs.values())
    with tf.init_scope():
        used = _names_used.setdefault(ops.get_default_graph(), Counter())
    within_graph = f"{name}_{used[name]}" if used[name] else name
    used[name] += 1
    if within_graph != numbered:
        call.note()
    return within_graph


def _is_for_old_session(call: Call) -> bool:
    return not ops.executing_eagerly_outside_functions() and call.era().precedes("2.0")
