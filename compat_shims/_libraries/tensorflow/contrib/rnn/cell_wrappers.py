"""Wrappers that add attention over past outputs, or a highway connection."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import rnn_cell_impl

from compat_shims._libraries.tensorflow.contrib.rnn.bases import Wrapper
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size

__all__ = ["AttentionCellWrapper", "HighwayWrapper"]


def window_attention(window: Any, keys: Any, query: Any, vector: Any) -> Any:
    """The average of `window` over time, weighted by the additive score of each key against the query."""
    scores = tf.reduce_sum(vector * tf.tanh(keys + query[:, None]), 2)
    return tf.reduce_sum(tf.nn.softmax(scores)[:, :, None] * window, 1)


class AttentionCellWrapper(Wrapper):
    """The state is the cell's own, the last context, and the last `attn_length` outputs side by side."""

    zero_state = rnn_cell_impl.RNNCell.zero_state

    def __init__(
        self,
        cell: Any,
        attn_length: int,
        attn_size: Any = None,
        attn_vec_size: Any = None,
        input_size: Any = None,
        state_is_tuple: bool = True,
        reuse: Any = None,
    ) -> None:
        super().__init__(cell, reuse)
        if attn_length <= 0:
            raise ValueError(f"attn_length must be positive, not {attn_length}")
        if tf.nest.is_nested(cell.state_size) and not state_is_tuple:
            raise ValueError(f"The cell's state is a tuple, {cell.state_size}, so state_is_tuple must be set")
        self._attn_length, self._input_size, self._state_is_tuple = attn_length, input_size, state_is_tuple
        self._attn_size = cell.output_size if attn_size is None else attn_size
        self._attn_vec_size = self._attn_size if attn_vec_size is None else attn_vec_size
        self._sizes = (cell.state_size, self._attn_size, self._attn_size * attn_length)

    @property
    def state_size(self) -> Any:
        return self._sizes if self._state_is_tuple else sum(self._sizes)

    @property
    def output_size(self) -> Any:
        return self._attn_size

    def call(self, inputs: Any, state: Any) -> Any:
        inner, context, history = state if self._state_is_tuple else tf.split(state, list(self._sizes), 1)
        inputs = self._affine([inputs, context], self._input_size or known_size(inputs.shape))
        output, inner = self._cell(inputs, inner)
        window = tf.reshape(history, [-1, self._attn_length, self._attn_size])
        with tf.variable_scope("attention"):
            kernel = self._variable("attn_w", [1, 1, self._attn_size, self._attn_vec_size])
            vector = self._variable("attn_v", [self._attn_vec_size])
            query = self._affine(inner, self._attn_vec_size)
            context = window_attention(window, tf.tensordot(window, kernel[0, 0], 1), query, vector)
        output = self._affine([output, context], self._attn_size, "attn_output_projection")
        state = (inner, context, tf.concat([history[:, self._attn_size :], output], 1))
        return output, state if self._state_is_tuple else tf.concat(state, 1)


class HighwayWrapper(Wrapper):
    """Has no scope of its own: its variables are made in the caller's."""

    def __init__(self, cell: Any, couple_carry_transform_gates: bool = True, carry_bias_init: float = 1.0) -> None:
        super().__init__(cell)
        self._couple_carry_transform_gates, self._carry_bias_init = couple_carry_transform_gates, carry_bias_init

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> Any:
        outputs, state = self._cell(inputs, state, scope=scope)
        return tf.nest.map_structure(self._highway, inputs, outputs), state

    def _highway(self, before: Any, after: Any) -> Any:
        before.shape.assert_is_compatible_with(after.shape)
        size = known_size(before.shape)

        def gate(name: str, start: float) -> Any:
            kernel = self._variable(name + "_w", [size, size])
            bias = self._variable(name + "_b", [size], initializer=tf.constant_initializer(start))
            return tf.sigmoid(tf.nn.xw_plus_b(before, kernel, bias))

        carry = gate("carry", self._carry_bias_init)
        transform = 1 - carry if self._couple_carry_transform_gates else gate("transform", -self._carry_bias_init)
        return before * carry + after * transform
