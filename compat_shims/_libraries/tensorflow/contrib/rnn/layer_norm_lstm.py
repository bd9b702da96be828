"""LSTM cells that can normalise each gate."""

from typing import Any, List

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.rnn.bases import ZEROS, Cell, LSTMState, LSTMStateTuple, blend, clipped
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size

__all__ = ["CoupledInputForgetGateLSTMCell", "LayerNormBasicLSTMCell", "LayerNormLSTMCell"]


class _NormalizingLSTM(LSTMState, Cell):
    _layer_norm: bool
    _norm_gain: float
    _norm_shift: float
    _use_peepholes = False

    def _norm(self, inputs: Any, scope: str) -> Any:
        return self._layer_normalized(inputs, scope, self._norm_gain, self._norm_shift) if self._layer_norm else inputs

    def _gates(self, joined: Any, names: str = "input transform forget output") -> List[Any]:
        parts = tf.split(joined, len(names.split()), 1)
        return [self._norm(parts[index], name) for index, name in enumerate(names.split())]

    def _peephole(self, name: str, memory: Any) -> Any:
        return self._variable(name, [self._num_units], memory.dtype) * memory if self._use_peepholes else 0.0


class LayerNormBasicLSTMCell(_NormalizingLSTM):
    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        input_size: Any = None,
        activation: Any = tf.tanh,
        layer_norm: bool = True,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        dropout_keep_prob: Any = 1.0,
        dropout_prob_seed: Any = None,
        reuse: Any = None,
    ) -> None:
        """`input_size` had no effect in 1.15 either."""
        super().__init__(_reuse=reuse)
        self._num_units, self._forget_bias, self._activation = num_units, forget_bias, activation
        self._layer_norm, self._norm_gain, self._norm_shift = layer_norm, norm_gain, norm_shift
        self._keep_prob, self._seed = dropout_keep_prob, dropout_prob_seed

    def call(self, inputs: Any, state: Any) -> Any:
        c, h = state
        joined, width = tf.concat([inputs, h], 1), 4 * self._num_units
        gates = tf.matmul(joined, self._variable("kernel", [known_size(joined.shape), width], joined.dtype))
        if not self._layer_norm:
            gates = tf.nn.bias_add(gates, self._variable("bias", [width], joined.dtype))
        i, j, f, o = self._gates(gates)
        candidate = self._activation(j)
        if not isinstance(self._keep_prob, (int, float)) or self._keep_prob < 1:
            candidate = tf.nn.dropout(candidate, rate=1 - self._keep_prob, seed=self._seed)
        c = self._norm(c * tf.sigmoid(f + self._forget_bias) + tf.sigmoid(i) * candidate, "state")
        h = self._activation(c) * tf.sigmoid(o)
        return h, LSTMStateTuple(c, h)


class LayerNormLSTMCell(_NormalizingLSTM):
    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        cell_clip: Any = None,
        initializer: Any = None,
        num_proj: Any = None,
        proj_clip: Any = None,
        forget_bias: float = 1.0,
        activation: Any = None,
        layer_norm: bool = False,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        reuse: Any = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units, self._num_proj, self._use_peepholes = num_units, num_proj, use_peepholes
        self._cell_clip, self._proj_clip, self._initializer = cell_clip, proj_clip, initializer
        self._forget_bias, self._activation = forget_bias, activation or tf.tanh
        self._layer_norm, self._norm_gain, self._norm_shift = layer_norm, norm_gain, norm_shift

    def call(self, inputs: Any, state: Any) -> Any:
        c, h = state
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            gates = self._affine([inputs, h], 4 * self._num_units, bias=False)
            # Checkpoints hold the bias even where normalisation leaves it unused.
            bias = self._variable("bias", [4 * self._num_units], inputs.dtype, ZEROS)
            i, j, f, o = self._gates(gates if self._layer_norm else gates + bias)
            forget = tf.sigmoid(f + self._forget_bias + self._peephole("w_f_diag", c))
            c = forget * c + tf.sigmoid(i + self._peephole("w_i_diag", c)) * self._activation(j)
            c = clipped(self._norm(c, "state"), self._cell_clip)
            h = tf.sigmoid(o + self._peephole("w_o_diag", c)) * self._activation(c)
            if self._num_proj is not None:
                h = clipped(self._affine(h, self._num_proj, "projection", bias=False), self._proj_clip)
        return h, LSTMStateTuple(c, h)


class CoupledInputForgetGateLSTMCell(_NormalizingLSTM):
    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        initializer: Any = None,
        num_proj: Any = None,
        proj_clip: Any = None,
        num_unit_shards: int = 1,
        num_proj_shards: int = 1,
        forget_bias: float = 1.0,
        state_is_tuple: bool = True,
        activation: Any = tf.tanh,
        reuse: Any = None,
        layer_norm: bool = False,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
    ) -> None:
        """`initializer` had no effect in 1.15 either: the variable scope's is used."""
        super().__init__(_reuse=reuse)
        self._num_units, self._num_proj, self._use_peepholes = num_units, num_proj, use_peepholes
        self._num_unit_shards, self._num_proj_shards, self._proj_clip = num_unit_shards, num_proj_shards, proj_clip
        self._forget_bias, self._activation, self._state_is_tuple = forget_bias, activation, state_is_tuple
        self._layer_norm, self._norm_gain, self._norm_shift = layer_norm, norm_gain, norm_shift

    @property
    def state_size(self) -> Any:
        return super().state_size if self._state_is_tuple else self._num_units + self.output_size

    def call(self, inputs: Any, state: Any) -> Any:
        c, h = state if self._state_is_tuple else tf.split(state, [self._num_units, self.output_size], 1)
        gates = self._sharded_product("W", tf.concat([inputs, h], 1), 3 * self._num_units, self._num_unit_shards)
        bias = self._variable("B", [3 * self._num_units], inputs.dtype, ZEROS)
        j, f, o = self._gates(gates if self._layer_norm else gates + bias, "transform forget output")
        forget = tf.sigmoid(f + self._forget_bias + self._peephole("W_F_diag", c))
        c = self._norm(blend(forget, c, self._activation(j)), "state")
        h = tf.sigmoid(o + self._peephole("W_O_diag", c)) * self._activation(c)
        if self._num_proj is not None:
            h = clipped(self._sharded_product("W_P", h, self._num_proj, self._num_proj_shards), self._proj_clip)
        return h, LSTMStateTuple(c, h) if self._state_is_tuple else tf.concat([c, h], 1)

    def _sharded_product(self, name: str, inputs: Any, width: int, count: int) -> Any:
        rows, extra = divmod(known_size(inputs.shape), count)
        if not rows:
            raise ValueError(f"{extra} rows cannot fill {count} shards")
        shards = [self._variable(f"{name}_{k}", [rows + (k < extra), width], inputs.dtype) for k in range(count)]
        return tf.matmul(inputs, tf.concat(shards, 0))
