"""Multiplicative (Luong) and additive (Bahdanau) attention."""

import math
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.layers.core import Dense

from compat_shims._libraries.tensorflow.contrib.seq2seq.attention_memory import _BaseAttentionMechanism
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size

__all__ = ["BahdanauAttention", "LuongAttention", "_bahdanau_score", "_luong_score"]


def projection(num_units: Any, name: str, dtype: Any) -> Any:
    return Dense(num_units, use_bias=False, name=name, dtype=dtype or tf.float32)


def _luong_score(query: Any, keys: Any, scale: Any) -> Any:
    """`scale` is a factor, or says whether to make one."""
    if not query.shape[-1:].is_compatible_with(keys.shape[-1:]):
        raise ValueError(
            f"The query {query.shape} and the keys {keys.shape} differ in depth. Set num_units to that of the query."
        )
    if scale is True:
        scale = tf.get_variable("attention_g", (), query.dtype, tf.ones_initializer())
    score = tf.matmul(query[:, None], keys, transpose_b=True)[:, 0]
    return score if scale is None or scale is False else scale * score


def _bahdanau_score(
    processed_query: Any,
    keys: Any,
    attention_v: Any = None,
    attention_g: Any = None,
    attention_b: Any = None,
    normalize: bool = False,
) -> Any:
    """Uses the given variables, or makes them. The third argument was once `normalize`."""
    if attention_v is None or isinstance(attention_v, bool):
        size, dtype = known_size(keys.shape), processed_query.dtype
        normalize, attention_v = normalize or bool(attention_v), tf.get_variable("attention_v", [size], dtype)
        if normalize:
            attention_g = tf.get_variable("attention_g", (), dtype, tf.constant_initializer(math.sqrt(1 / size)))
            attention_b = tf.get_variable("attention_b", [size], dtype, tf.zeros_initializer())
    hidden = keys + processed_query[:, None]
    if attention_g is not None and attention_b is not None:
        hidden += attention_b
        attention_v = attention_g * attention_v * tf.rsqrt(tf.reduce_sum(tf.square(attention_v)))
    return tf.reduce_sum(attention_v * tf.tanh(hidden), 2)


class ScoredAttention(_BaseAttentionMechanism):
    _SCOPE = ""

    def _score(self, query: Any) -> Any:
        raise NotImplementedError

    def __call__(self, query: Any, state: Any) -> Any:
        with tf.variable_scope(None, self._SCOPE):
            # Under eager execution `get_variable` would make new variables at every step.
            if tf.executing_eagerly_outside_functions():
                score = vars(self).setdefault("_template", tf.make_template("score", self._score))(query)
            else:
                score = self._score(query)
        alignments = self._probability_fn(score, state)
        return alignments, alignments


def _stateless(probability_fn: Any) -> Any:
    return lambda score, _: (probability_fn or tf.nn.softmax)(score)


class LuongAttention(ScoredAttention):
    _SCOPE = "luong_attention"

    def __init__(
        self,
        num_units: Any,
        memory: Any,
        memory_sequence_length: Any = None,
        scale: bool = False,
        probability_fn: Any = None,
        score_mask_value: Any = None,
        dtype: Any = None,
        custom_key_value_fn: Any = None,
        name: Any = "LuongAttention",
    ) -> None:
        super().__init__(
            None,
            memory,
            _stateless(probability_fn),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            custom_key_value_fn=custom_key_value_fn,
            name=name,
        )
        self._num_units, self._scale, self._name = num_units, scale, name

    def _score(self, query: Any) -> Any:
        return _luong_score(query, self._keys, bool(self._scale))


class BahdanauAttention(ScoredAttention):
    _SCOPE = "bahdanau_attention"

    def __init__(
        self,
        num_units: Any,
        memory: Any,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        probability_fn: Any = None,
        score_mask_value: Any = None,
        dtype: Any = None,
        custom_key_value_fn: Any = None,
        name: Any = "BahdanauAttention",
    ) -> None:
        super().__init__(
            projection(num_units, "query_layer", dtype),
            memory,
            _stateless(probability_fn),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            custom_key_value_fn=custom_key_value_fn,
            name=name,
        )
        self._num_units, self._normalize, self._name = num_units, normalize, name

    def _score(self, query: Any) -> Any:
        return _bahdanau_score(self.query_layer(query), self._keys, normalize=self._normalize)
