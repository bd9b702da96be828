"""Recurrent layers that Keras 3 dropped."""

from typing import Any

import keras


class CuDNNLSTM(keras.layers.LSTM):
    """An LSTM with cuDNN's fixed activations, which Keras runs on cuDNN where it can."""

    def __init__(self, units: int, kernel_initializer: Any = "glorot_uniform", **kwargs: Any) -> None:
        fixed = {"activation": "tanh", "recurrent_activation": "sigmoid"}
        super().__init__(units, kernel_initializer=kernel_initializer, **{**fixed, **kwargs})


class CuDNNGRU(keras.layers.GRU):
    """A GRU with cuDNN's fixed activations and gate order."""

    def __init__(self, units: int, kernel_initializer: Any = "glorot_uniform", **kwargs: Any) -> None:
        fixed = {"activation": "tanh", "recurrent_activation": "sigmoid", "reset_after": True}
        super().__init__(units, kernel_initializer=kernel_initializer, **{**fixed, **kwargs})


class AbstractRNNCell(keras.layers.Layer):
    """Keras asks of a cell only that it has `state_size` and `call`, and starts it from zeros."""
