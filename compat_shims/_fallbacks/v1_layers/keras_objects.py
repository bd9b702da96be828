"""Letting Keras 3's objects work inside TensorFlow 1's layers and RNN functions."""

import sys
from typing import Any

from compat_shims import toolkit

_RNN_FUNCTIONS = ("dynamic_rnn", "static_rnn", "bidirectional_dynamic_rnn", "static_bidirectional_rnn")


class _PlainDtype:
    """Keras reads `name` from whatever its table of dtypes gives it."""

    def __init__(self, name: str, change: toolkit.Change) -> None:
        self._name, self._change = name, change

    @property
    def name(self) -> str:
        self._change.note()
        return self._name


def accept_reference_dtypes(change: toolkit.Change) -> None:
    from tensorflow.python.framework import dtypes

    # The table has had more than one home.
    homes = [sys.modules.get("keras.src.backend.common." + name) for name in ("dtypes", "variables")]
    floats = [dtypes.float16, dtypes.bfloat16, dtypes.float32, dtypes.float64]
    references = {dtype._as_ref: _PlainDtype(dtype.name, change) for dtype in floats}
    for home in homes:
        table = getattr(home, "PYTHON_DTYPES_MAP", None)
        if table is not None:
            change.set(home, "PYTHON_DTYPES_MAP", {**table, **references})


def accept_keras_cells(change: toolkit.Change) -> None:
    """Only in a program that names one of the functions which need it."""
    layers = sys.modules.get("keras.src.layers.rnn.rnn") and sys.modules.get("keras.src.layers")
    if layers and change.code is not None and any(map(change.code.mentions, _RNN_FUNCTIONS)):
        for cell in (layers.SimpleRNNCell, layers.GRUCell, layers.LSTMCell, layers.StackedRNNCells):
            if cell.get_initial_state.__module__ != __name__:
                change.set(cell, "get_initial_state", _with_old_keywords(cell.get_initial_state, change))


def _with_old_keywords(real: Any, change: toolkit.Change) -> Any:
    def get_initial_state(self: Any, batch_size: Any = None, inputs: Any = None, dtype: Any = None) -> Any:
        if inputs is None and dtype is None:
            return real(self, batch_size)
        import tensorflow as tf

        change.note()
        if inputs is not None:
            batch_size, dtype = tf.shape(inputs)[0], inputs.dtype
        state = tf.nest.map_structure(lambda part: tf.cast(part, dtype), real(self, batch_size))
        # Keras 2 gave a state of one tensor without a list around it.
        return state[0] if len(state) == 1 and tf.is_tensor(state[0]) else state

    return get_initial_state
