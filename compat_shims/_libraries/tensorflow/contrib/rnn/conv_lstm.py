"""Convolutional LSTM cells."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.rnn.bases import ZEROS, Cell, LSTMStateTuple
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size

__all__ = ["Conv1DLSTMCell", "Conv2DLSTMCell", "Conv3DLSTMCell", "ConvLSTMCell"]


class ConvLSTMCell(Cell):
    def __init__(
        self,
        conv_ndims: int,
        input_shape: Any,
        output_channels: int,
        kernel_shape: Any,
        use_bias: bool = True,
        skip_connection: bool = False,
        forget_bias: float = 1.0,
        initializers: Any = None,
        name: str = "conv_lstm_cell",
    ) -> None:
        """`initializers` had no effect in 1.15 either."""
        super().__init__(name=name)
        *space, input_channels = input_shape
        if len(space) != conv_ndims:
            raise ValueError(
                f"input_shape lists {conv_ndims} spatial sizes and then the channels, unlike {input_shape}"
            )
        self._kernel_shape, self._output_channels = list(kernel_shape), output_channels
        self._use_bias, self._skip_connection, self._forget_bias = use_bias, skip_connection, forget_bias
        self._memory_size = tf.TensorShape([*space, output_channels])
        self._output_size = tf.TensorShape([*space, output_channels + (input_channels if skip_connection else 0)])

    @property
    def state_size(self) -> Any:
        return LSTMStateTuple(self._memory_size, self._memory_size)

    @property
    def output_size(self) -> Any:
        return self._output_size

    def call(self, inputs: Any, state: Any, scope: Any = None) -> Any:
        c, h = state
        joined, width = tf.concat([inputs, h], -1), 4 * self._output_channels
        kernel = self._variable("kernel", [*self._kernel_shape, known_size(joined.shape), width], joined.dtype)
        gates = tf.nn.convolution(joined, kernel, "SAME")
        if self._use_bias:
            gates += self._variable("biases", [width], joined.dtype, ZEROS)
        i, j, f, o = tf.split(gates, 4, -1)
        c = tf.sigmoid(f + self._forget_bias) * c + tf.sigmoid(i) * tf.tanh(j)
        h = tf.tanh(c) * tf.sigmoid(o)
        if self._skip_connection:
            h = tf.concat([h, inputs], -1)
        return h, LSTMStateTuple(c, h)


class Conv1DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_1d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(1, name=name, **kwargs)


class Conv2DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_2d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(2, name=name, **kwargs)


class Conv3DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_3d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(3, name=name, **kwargs)
