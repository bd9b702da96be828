"""Cells in which each unit sees only its own past."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.rnn.bases import ZEROS, BuiltCell, LSTMState, LSTMStateTuple, blend
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size

__all__ = ["IndRNNCell", "IndyGRUCell", "IndyLSTMCell", "SRUCell"]


class SRUCell(BuiltCell):
    def __init__(
        self, num_units: int, activation: Any = None, reuse: Any = None, name: Any = None, **kwargs: Any
    ) -> None:
        super().__init__(_reuse=reuse, name=name, **kwargs)
        self._num_units, self._activation = num_units, activation or tf.tanh

    def build(self, inputs_shape: Any) -> None:
        self._kernel = self.add_weight("kernel", [known_size(inputs_shape), 4 * self._num_units])
        self._bias = self.add_weight("bias", [2 * self._num_units], initializer=ZEROS)
        self.built = True

    def call(self, inputs: Any, state: Any) -> Any:
        size = self._num_units
        candidate, gates, shortcut = tf.split(tf.matmul(inputs, self._kernel), [size, 2 * size, size], 1)
        forget, reset = tf.split(tf.sigmoid(gates + self._bias), 2, 1)
        state = blend(forget, state, candidate)
        return blend(reset, self._activation(state), shortcut), state


class _IndependentCell(BuiltCell):
    def __init__(
        self,
        num_units: int,
        activation: Any = None,
        reuse: Any = None,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(_reuse=reuse, name=name, dtype=dtype)
        self._num_units, self._activation = num_units, activation or tf.tanh
        self._kernel_initializer, self._bias_initializer = kernel_initializer, bias_initializer

    def _add_gates(
        self, prefix: str, inputs_shape: Any, count: int, usual_bias: Any = ZEROS, kernel: str = "kernel_w"
    ) -> Any:
        width = count * self._num_units
        bias_initializer = usual_bias if self._bias_initializer is None else self._bias_initializer
        shape = [known_size(inputs_shape), width]
        return (
            self.add_weight(prefix + kernel, shape, initializer=self._kernel_initializer),
            self.add_weight(prefix + "kernel_u", [1, width], initializer=tf.random_uniform_initializer(-1, 1)),
            self.add_weight(prefix + "bias", [width], initializer=bias_initializer),
        )

    def _apply_gates(self, weights: Any, inputs: Any, state: Any) -> Any:
        kernel, recurrent, bias = weights
        count = known_size(bias.shape) // self._num_units
        return tf.split(tf.matmul(inputs, kernel) + tf.tile(state, [1, count]) * recurrent + bias, count, 1)


class IndRNNCell(_IndependentCell):
    def __init__(
        self, num_units: int, activation: Any = None, reuse: Any = None, name: Any = None, dtype: Any = None
    ) -> None:
        super().__init__(num_units, activation, reuse, name=name, dtype=dtype)

    def build(self, inputs_shape: Any) -> None:
        self._gates = self._add_gates("", inputs_shape, 1)
        self.built = True

    def call(self, inputs: Any, state: Any) -> Any:
        state = self._activation(self._apply_gates(self._gates, inputs, state)[0])
        return state, state


class IndyGRUCell(_IndependentCell):
    def build(self, inputs_shape: Any) -> None:
        self._gates = self._add_gates("gates/", inputs_shape, 2, tf.ones_initializer())
        self._candidate = self._add_gates("candidate/", inputs_shape, 1, kernel="kernel")
        self.built = True

    def call(self, inputs: Any, state: Any) -> Any:
        reset, update = map(tf.sigmoid, self._apply_gates(self._gates, inputs, state))
        state = blend(update, state, self._activation(self._apply_gates(self._candidate, inputs, reset * state)[0]))
        return state, state


class IndyLSTMCell(LSTMState, _IndependentCell):
    def __init__(self, num_units: int, forget_bias: float = 1.0, *args: Any, **kwargs: Any) -> None:
        super().__init__(num_units, *args, **kwargs)
        self._forget_bias = forget_bias

    def build(self, inputs_shape: Any) -> None:
        self._gates = self._add_gates("", inputs_shape, 4)
        self.built = True

    def call(self, inputs: Any, state: Any) -> Any:
        c, h = state
        i, j, f, o = self._apply_gates(self._gates, inputs, h)
        c = c * tf.sigmoid(f + self._forget_bias) + tf.sigmoid(i) * self._activation(j)
        h = self._activation(c) * tf.sigmoid(o)
        return h, LSTMStateTuple(c, h)
