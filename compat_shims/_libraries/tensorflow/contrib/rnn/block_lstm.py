"""The LSTM cells that had a kernel of their own, for one step and for a whole sequence."""

from typing import Any, List

import tensorflow.compat.v1 as tf
from tensorflow.python.layers import base
from tensorflow.python.ops import rnn_grad  # noqa: F401  Registers the gradient of BlockLSTM.

from compat_shims._libraries.tensorflow.contrib.rnn.bases import ZEROS, BuiltCell, LSTMState, LSTMStateTuple, clipped
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size, size_of

__all__ = ["LSTMBlockCell", "LSTMBlockFusedCell", "LSTMBlockWrapper"]


class _BlockWeights:
    add_weight: Any

    def _configure(self, num_units: int, forget_bias: float, cell_clip: Any, use_peephole: bool) -> None:
        self._num_units, self._forget_bias, self._use_peephole = num_units, forget_bias, use_peephole
        self._cell_clip = -1 if cell_clip is None else cell_clip

    def build(self, inputs_shape: Any) -> None:
        size = self._num_units
        self._kernel = self.add_weight("kernel", [known_size(inputs_shape) + size, 4 * size])
        self._bias = self.add_weight("bias", [4 * size], initializer=ZEROS)
        gates = "ifo" if self._use_peephole else ""
        self._peepholes: List[Any] = [self.add_weight(f"w_{gate}_diag", [size]) for gate in gates]
        self.built = True


class LSTMBlockCell(_BlockWeights, LSTMState, BuiltCell):
    """In plain ops, since TensorFlow 2 has no gradient for the one-step kernel."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: Any = None,
        use_peephole: bool = False,
        dtype: Any = None,
        reuse: Any = None,
        name: str = "lstm_cell",
    ) -> None:
        super().__init__(_reuse=reuse, dtype=dtype, name=name)
        self._configure(num_units, forget_bias, cell_clip, use_peephole)

    def call(self, inputs: Any, state: Any) -> Any:
        c, h = state
        i, j, f, o = tf.split(tf.nn.xw_plus_b(tf.concat([inputs, h], 1), self._kernel, self._bias), 4, 1)
        if self._use_peephole:
            i, f = i + self._peepholes[0] * c, f + self._peepholes[1] * c
        c = c * tf.sigmoid(f + self._forget_bias) + tf.sigmoid(i) * tf.tanh(j)
        if self._cell_clip > 0:
            # The kernel's gradient passed straight through its clipping.
            c += tf.stop_gradient(clipped(c, self._cell_clip) - c)
        h = tf.tanh(c) * tf.sigmoid(o + self._peepholes[2] * c if self._use_peephole else o)
        return h, LSTMStateTuple(c, h)


class LSTMBlockWrapper(base.Layer):
    """Takes a time-major sequence. A subclass gives `num_units`, and the `c` and `h` of every step."""

    @property
    def num_units(self) -> Any:
        raise NotImplementedError

    def _call_cell(self, inputs: Any, c: Any, h: Any, dtype: Any, sequence_length: Any) -> Any:
        raise NotImplementedError

    def call(self, inputs: Any, initial_state: Any = None, dtype: Any = None, sequence_length: Any = None) -> Any:
        steps = tf.stack(inputs) if isinstance(inputs, list) else inputs
        if initial_state is None and dtype is None:
            raise ValueError("With no initial_state the cell starts from zeros, and needs their dtype")
        if initial_state is None:
            initial_state = [tf.zeros([size_of(steps, 1), self.num_units], dtype)] * 2
        c, h = initial_state
        memories, outputs = self._call_cell(steps, c, h, dtype or c.dtype, sequence_length)
        if sequence_length is None:
            state = LSTMStateTuple(memories[-1], outputs[-1])
        else:
            lengths = tf.cast(sequence_length, tf.int32)
            outputs *= tf.transpose(tf.sequence_mask(lengths, size_of(steps, 0), outputs.dtype))[:, :, None]
            ends = tf.stack([lengths, tf.range(size_of(steps, 1))], 1)
            histories = tf.concat([c[None], memories], 0), tf.concat([h[None], outputs], 0)
            state = LSTMStateTuple(*(tf.gather_nd(history, ends) for history in histories))
        return tf.unstack(outputs) if isinstance(inputs, list) else outputs, state


class LSTMBlockFusedCell(_BlockWeights, LSTMBlockWrapper):
    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: Any = None,
        use_peephole: bool = False,
        reuse: Any = None,
        dtype: Any = None,
        name: str = "lstm_fused_cell",
    ) -> None:
        super().__init__(_reuse=reuse, dtype=dtype, name=name)
        self._configure(num_units, forget_bias, cell_clip, use_peephole)
        self.input_spec = base.InputSpec(ndim=3)

    @property
    def num_units(self) -> Any:
        return self._num_units

    def _call_cell(self, inputs: Any, c: Any, h: Any, dtype: Any, sequence_length: Any) -> Any:
        wci, wcf, wco = self._peepholes or [tf.zeros([self._num_units], dtype)] * 3
        longest = size_of(inputs, 0) if sequence_length is None else tf.reduce_max(sequence_length)
        results = tf.raw_ops.BlockLSTM(
            seq_len_max=tf.cast(longest, tf.int64),
            x=inputs,
            cs_prev=c,
            h_prev=h,
            w=self._kernel,
            wci=wci,
            wcf=wcf,
            wco=wco,
            b=self._bias,
            forget_bias=self._forget_bias,
            cell_clip=self._cell_clip,
            use_peephole=self._use_peephole,
        )
        return results.cs, results.h
