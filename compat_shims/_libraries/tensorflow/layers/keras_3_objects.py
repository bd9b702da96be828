"""Letting Keras 3's objects work inside TensorFlow 1's layers and RNN functions."""

import sys
from typing import Any

from compat_shims.toolkit import Call, Change

_RNN_FUNCTIONS = ("dynamic_rnn", "static_rnn", "bidirectional_dynamic_rnn", "static_bidirectional_rnn")


class _PlainDtype:
    """Keras reads `name` from whatever its table of dtypes gives it."""

    def __init__(self, name: str, change: Change) -> None:
        self._name, self._change = name, change

    @property
    def name(self) -> str:
        self._change.note()
        return self._name


def accept_reference_dtypes(change: Change) -> None:
    from tensorflow.python.framework import dtypes

    # The table has had more than one home.
    homes = [sys.modules.get("keras.src.backend.common." + name) for name in ("dtypes", "variables")]
    floats = [dtypes.float16, dtypes.bfloat16, dtypes.float32, dtypes.float64]
    references = {dtype._as_ref: _PlainDtype(dtype.name, change) for dtype in floats}
    for home in homes:
        table = getattr(home, "PYTHON_DTYPES_MAP", None)
        if table is not None:
            change.set(home, "PYTHON_DTYPES_MAP", {**table, **references})


def accept_keras_cells(change: Change) -> None:
    """Only in a program that names one of the functions which need it."""
    has_cells = "keras.src.layers.rnn.rnn" in sys.modules
    if has_cells and change.code is not None and any(map(change.code.mentions, _RNN_FUNCTIONS)):
        for cell in ("SimpleRNNCell", "GRUCell", "LSTMCell", "StackedRNNCells"):
            change.wrap(f"keras.src.layers.{cell}.get_initial_state", _with_old_keywords)


def _with_old_keywords(call: Call) -> Any:
    given = {**dict(zip(("batch_size", "inputs", "dtype"), call.args)), **call.kwargs}
    inputs, dtype = given.pop("inputs", None), given.pop("dtype", None)
    call.args, call.kwargs = (), given
    if inputs is None and dtype is None:
        return call.proceed()
    import tensorflow as tf

    call.note()
    if inputs is not None:
        given["batch_size"], dtype = tf.shape(inputs)[0], inputs.dtype
    state = tf.nest.map_structure(lambda part: tf.cast(part, dtype), call.proceed())
    # Keras 2 gave a state of one tensor without a list around it.
    return state[0] if len(state) == 1 and tf.is_tensor(state[0]) else state
