"""Attention that only ever moves forward through its memory (Raffel et al., 2017)."""

from functools import partial
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.seq2seq.attention_scores import (
    ScoredAttention,
    _bahdanau_score,
    _luong_score,
    projection,
)

__all__ = [
    "BahdanauMonotonicAttention",
    "LuongMonotonicAttention",
    "_BaseMonotonicAttentionMechanism",
    "_monotonic_probability_fn",
    "monotonic_attention",
    "safe_cumprod",
]


def safe_cumprod(x: Any, *args: Any, **kwargs: Any) -> Any:
    """The running product of probabilities, taken in log space."""
    x = tf.convert_to_tensor(x)
    logs = tf.log(tf.clip_by_value(x, np.finfo(x.dtype.as_numpy_dtype).tiny, 1))
    return tf.exp(tf.cumsum(logs, *args, **kwargs))


def monotonic_attention(p_choose_i: Any, previous_attention: Any, mode: str) -> Any:
    stop, previous = tf.convert_to_tensor(p_choose_i), tf.convert_to_tensor(previous_attention)
    if mode == "hard":
        stop *= tf.cumsum(previous, 1)
        return stop * tf.cumprod(1 - stop, 1, exclusive=True)
    if mode == "parallel":
        passed = safe_cumprod(1 - stop, axis=1, exclusive=True)
        return stop * passed * tf.cumsum(previous / tf.clip_by_value(passed, 1e-10, 1.0), 1)
    if mode == "recursive":
        carried = tf.pad(1 - stop[:, :-1], [[0, 0], [1, 0]], constant_values=1)
        columns = tf.transpose(carried), tf.transpose(previous)
        reached = tf.scan(lambda before, column: before * column[0] + column[1], columns, tf.zeros_like(stop[:, 0]))
        return stop * tf.transpose(reached)
    raise ValueError(f"There is no mode {mode!r}: choose among 'hard', 'parallel' and 'recursive'")


def _monotonic_probability_fn(
    score: Any, previous_alignments: Any, sigmoid_noise: Any, mode: str, seed: Any = None
) -> Any:
    if sigmoid_noise > 0:
        score += sigmoid_noise * tf.random_normal(tf.shape(score), dtype=score.dtype, seed=seed)
    stop = tf.cast(score > 0, score.dtype) if mode == "hard" else tf.sigmoid(score)
    return monotonic_attention(stop, previous_alignments, mode)


class _BaseMonotonicAttentionMechanism(ScoredAttention):
    _score_bias_init: Any

    def initial_alignments(self, batch_size: Any, dtype: Any) -> Any:
        return tf.one_hot(tf.zeros([batch_size], tf.int32), self._alignments_size, dtype=dtype)

    def _biased(self, score: Any) -> Any:
        return score + tf.get_variable("attention_score_bias", dtype=score.dtype, initializer=self._score_bias_init)


class BahdanauMonotonicAttention(_BaseMonotonicAttentionMechanism):
    _SCOPE = "bahdanau_monotonic_attention"

    def __init__(
        self,
        num_units: Any,
        memory: Any,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        score_mask_value: Any = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: Any = None,
        score_bias_init: Any = 0.0,
        mode: str = "parallel",
        dtype: Any = None,
        name: Any = "BahdanauMonotonicAttention",
    ) -> None:
        super().__init__(
            projection(num_units, "query_layer", dtype),
            memory,
            partial(_monotonic_probability_fn, sigmoid_noise=sigmoid_noise, mode=mode, seed=sigmoid_noise_seed),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units, self._normalize, self._score_bias_init = num_units, normalize, score_bias_init

    def _score(self, query: Any) -> Any:
        return self._biased(_bahdanau_score(self.query_layer(query), self._keys, normalize=self._normalize))


class LuongMonotonicAttention(_BaseMonotonicAttentionMechanism):
    _SCOPE = "luong_monotonic_attention"

    def __init__(
        self,
        num_units: Any,
        memory: Any,
        memory_sequence_length: Any = None,
        scale: bool = False,
        score_mask_value: Any = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: Any = None,
        score_bias_init: Any = 0.0,
        mode: str = "parallel",
        dtype: Any = None,
        name: Any = "LuongMonotonicAttention",
    ) -> None:
        super().__init__(
            None,
            memory,
            partial(_monotonic_probability_fn, sigmoid_noise=sigmoid_noise, mode=mode, seed=sigmoid_noise_seed),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units, self._scale, self._score_bias_init = num_units, scale, score_bias_init

    def _score(self, query: Any) -> Any:
        return self._biased(_luong_score(query, self._keys, bool(self._scale)))
