"""Cells with cuDNN's arithmetic, which read the checkpoints that the cuDNN layers wrote."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.rnn.bases import ZEROS, BuiltCell, blend
from compat_shims._libraries.tensorflow.contrib.rnn.block_lstm import LSTMBlockCell
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size

__all__ = [
    "CUDNN_INPUT_LINEAR_MODE",
    "CUDNN_RNN_BIDIRECTION",
    "CUDNN_RNN_UNIDIRECTION",
    "CudnnCompatibleGRUCell",
    "CudnnCompatibleLSTMCell",
]

CUDNN_INPUT_LINEAR_MODE = "linear_input"
CUDNN_RNN_BIDIRECTION = "bidirectional"
CUDNN_RNN_UNIDIRECTION = "unidirectional"


class CudnnCompatibleLSTMCell(LSTMBlockCell):
    def __init__(self, num_units: int, reuse: Any = None) -> None:
        super().__init__(num_units, forget_bias=0.0, reuse=reuse, name="cudnn_compatible_lstm_cell")


class CudnnCompatibleGRUCell(BuiltCell):
    """Applies the reset gate after the recurrent projection, where GRUCell applies it before."""

    def __init__(self, num_units: int, reuse: Any = None, kernel_initializer: Any = None) -> None:
        super().__init__(_reuse=reuse)
        self._num_units, self._kernel_initializer = num_units, kernel_initializer

    def build(self, inputs_shape: Any) -> None:
        depth, size = known_size(inputs_shape), self._num_units

        def add(name: str, rows: int, columns: int, bias_initializer: Any) -> Any:
            kernel = self.add_weight(name + "/kernel", [rows, columns], initializer=self._kernel_initializer)
            return kernel, self.add_weight(name + "/bias", [columns], initializer=bias_initializer)

        self._gates = add("gates", depth + size, 2 * size, tf.ones_initializer())
        self._from_input = add("candidate/input_projection", depth, size, ZEROS)
        self._from_state = add("candidate/hidden_projection", size, size, ZEROS)
        self.built = True

    def call(self, inputs: Any, state: Any) -> Any:
        reset, update = tf.split(tf.sigmoid(tf.nn.xw_plus_b(tf.concat([inputs, state], 1), *self._gates)), 2, 1)
        candidate = tf.nn.xw_plus_b(inputs, *self._from_input) + reset * tf.nn.xw_plus_b(state, *self._from_state)
        state = blend(update, state, tf.tanh(candidate))
        return state, state
