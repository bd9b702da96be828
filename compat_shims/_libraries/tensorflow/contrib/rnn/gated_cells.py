"""Other arrangements of gates: NAS, UGRNN, intersection, grouped and phased cells."""

import math
from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.rnn.bases import (
    ZEROS,
    BuiltCell,
    Cell,
    LSTMState,
    LSTMStateTuple,
    blend,
)
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size

__all__ = ["GLSTMCell", "IntersectionRNNCell", "NASCell", "PhasedLSTMCell", "UGRNNCell"]


class NASCell(LSTMState, BuiltCell):
    """The cell found by architecture search (Zoph and Le, 2017)."""

    def __init__(
        self, num_units: int, num_proj: Any = None, use_bias: bool = False, reuse: Any = None, **kwargs: Any
    ) -> None:
        super().__init__(_reuse=reuse, **kwargs)
        self._num_units, self._num_proj, self._use_bias = num_units, num_proj, use_bias

    def build(self, inputs_shape: Any) -> None:
        width = 8 * self._num_units
        self.recurrent_kernel = self.add_weight("recurrent_kernel", [self.output_size, width])
        self.kernel = self.add_weight("kernel", [known_size(inputs_shape), width])
        if self._use_bias:
            self.bias = self.add_weight("bias", [width], initializer=ZEROS)
        if self._num_proj is not None:
            self.projection_weights = self.add_weight("projection_weights", [self._num_units, self._num_proj])
        self.built = True

    def call(self, inputs: Any, state: Any) -> Any:
        c, h = state
        recurrent = tf.matmul(h, self.recurrent_kernel)
        r = tf.split(recurrent + self.bias if self._use_bias else recurrent, 8, 1)
        x = tf.split(tf.matmul(inputs, self.kernel), 8, 1)
        written = tf.tanh(tf.sigmoid(x[0] + r[0]) * tf.nn.relu(x[1] + r[1]))
        c = tf.tanh(written + c) * tf.tanh(tf.sigmoid(x[2] + r[2]) + tf.nn.relu(x[3] * r[3]))
        left = tf.tanh(tf.tanh(x[4] + r[4]) * tf.sigmoid(x[5] + r[5]))
        right = tf.sigmoid(tf.tanh(x[6] + r[6]) + tf.sigmoid(x[7] + r[7]))
        h = tf.tanh(c * tf.tanh(left + right))
        if self._num_proj is not None:
            h = tf.matmul(h, self.projection_weights)
        return h, LSTMStateTuple(c, h)


class UGRNNCell(Cell):
    def __init__(
        self,
        num_units: int,
        initializer: Any = None,
        forget_bias: float = 1.0,
        activation: Any = tf.tanh,
        reuse: Any = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units, self._initializer = num_units, initializer
        self._forget_bias, self._activation = forget_bias, activation

    def call(self, inputs: Any, state: Any) -> Any:
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            gate, candidate = tf.split(self._affine([inputs, state], 2 * self._num_units), 2, 1)
        state = blend(tf.sigmoid(gate + self._forget_bias), state, self._activation(candidate))
        return state, state


class IntersectionRNNCell(Cell):
    def __init__(
        self,
        num_units: int,
        num_in_proj: Any = None,
        initializer: Any = None,
        forget_bias: float = 1.0,
        y_activation: Any = tf.nn.relu,
        reuse: Any = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units, self._num_input_proj, self._initializer = num_units, num_in_proj, initializer
        self._forget_bias, self._y_activation = forget_bias, y_activation

    def call(self, inputs: Any, state: Any) -> Any:
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            if known_size(inputs.shape) != self._num_units:
                if not self._num_input_proj:
                    raise ValueError("The input must have num_units features, unless num_in_proj is set")
                inputs = self._affine(inputs, self._num_units, "in_projection")
            time_gate, h, depth_gate, y = tf.split(self._affine([inputs, state], 4 * self._num_units), 4, 1)
        output = blend(tf.sigmoid(depth_gate + self._forget_bias), inputs, self._y_activation(y))
        return output, blend(tf.sigmoid(time_gate + self._forget_bias), state, tf.tanh(h))


class GLSTMCell(LSTMState, Cell):
    def __init__(
        self,
        num_units: int,
        initializer: Any = None,
        num_proj: Any = None,
        number_of_groups: int = 1,
        forget_bias: float = 1.0,
        activation: Any = tf.tanh,
        reuse: Any = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        if num_units % number_of_groups or (num_proj or 0) % number_of_groups:
            raise ValueError(f"num_units and num_proj do not both split into {number_of_groups} equal groups")
        self._num_units, self._num_proj, self._number_of_groups = num_units, num_proj, number_of_groups
        self._initializer, self._forget_bias, self._activation = initializer, forget_bias, activation

    def call(self, inputs: Any, state: Any) -> Any:
        (c, h), count = state, self._number_of_groups
        xs, hs, width = tf.split(inputs, count, 1), tf.split(h, count, 1), 4 * self._num_units // count
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            groups = [tf.split(self._affine([xs[k], hs[k]], width, f"group{k}", False), 4, 1) for k in range(count)]
            i, j, f, o = (
                tf.concat([group[k] for group in groups], 1)
                + self._variable("bias_" + gate, [self._num_units], inputs.dtype, ZEROS)
                for k, gate in enumerate("ijfo")
            )
        c = tf.sigmoid(f + self._forget_bias) * c + tf.sigmoid(i) * tf.tanh(j)
        h = tf.sigmoid(o) * self._activation(c)
        if self._num_proj is not None:
            h = self._affine(h, self._num_proj, "projection", bias=False)
        return h, LSTMStateTuple(c, h)


class PhasedLSTMCell(LSTMState, Cell):
    """Takes `(time, features)`. Each unit is updated only in the open part of its own period (Neil et al., 2016)."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        leak: Any = 0.001,
        ratio_on: float = 0.1,
        trainable_ratio_on: bool = True,
        period_init_min: float = 1.0,
        period_init_max: float = 1000.0,
        reuse: Any = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units, self._use_peepholes, self._leak = num_units, use_peepholes, leak
        self._ratio_on, self._trainable_ratio_on = ratio_on, trainable_ratio_on
        self._log_periods = math.log(period_init_min), math.log(period_init_max)

    def call(self, inputs: Any, state: Any) -> Any:
        (time, x), (old_c, old_h), size = inputs, state, self._num_units

        def gate(scope: str, width: int, memory: Any) -> Any:
            return tf.sigmoid(self._affine([x, old_h, memory] if self._use_peepholes else [x, old_h], width, scope))

        i, f = tf.split(gate("mask_gates", 2 * size, old_c), 2, 1)
        c = old_c * f + i * tf.tanh(self._affine([x, old_h], size, "new_input"))
        h = tf.tanh(c) * gate("output_gate", size, c)
        openness = self._time_gate(time)
        h = blend(openness, h, old_h)
        return h, LSTMStateTuple(blend(openness, c, old_c), h)

    def _time_gate(self, time: Any) -> Any:
        def log_uniform(shape: Any, dtype: Any = tf.float32, partition_info: Any = None) -> Any:
            return tf.exp(tf.random_uniform(shape, *self._log_periods, dtype=dtype))

        def within_period(shape: Any, dtype: Any = tf.float32, partition_info: Any = None) -> Any:
            return tf.random_uniform(shape, dtype=dtype) * period.initialized_value()

        shape = [self._num_units]
        period = self._variable("period", shape, initializer=log_uniform)
        phase = self._variable("phase", shape, initializer=within_period)
        start = tf.constant_initializer(self._ratio_on)
        ratio_on = self._variable("ratio_on", shape, initializer=start, trainable=self._trainable_ratio_on)
        shifted, length = time - tf.cast(phase, time.dtype), tf.cast(period, time.dtype)
        whole_periods = tf.stop_gradient(shifted - tf.mod(shifted, length))
        position = tf.cast((shifted - whole_periods) / length, tf.float32)
        rising = 2 * position / ratio_on
        after_peak = tf.where(position < ratio_on, 2 - rising, self._leak * position)
        return tf.where(position < 0.5 * ratio_on, rising, after_peak)
