"""Sparsemax, and dropout for SELU networks."""

from typing import Any, Optional

import tensorflow.compat.v1 as tf

# What SELU tends to for very negative inputs.
_SATURATION = -1.7580993408473766


def sparsemax(logits: Any, name: Optional[str] = None) -> Any:
    """The nearest point on the probability simplex to each row."""
    with tf.name_scope(name, "sparsemax", [logits]):
        logits = tf.convert_to_tensor(logits)
        counts = tf.cast(tf.range(1, tf.shape(logits)[1] + 1), logits.dtype)
        largest_first = tf.nn.top_k(logits, tf.shape(logits)[1]).values
        threshold = tf.reduce_max((tf.cumsum(largest_first, 1) - 1) / counts, 1, keepdims=True)
        return tf.nn.relu(logits - threshold)


def alpha_dropout(
    x: Any, keep_prob: Any, noise_shape: Any = None, seed: Optional[int] = None, name: Optional[str] = None
) -> Any:
    """Dropped units saturate, and the result is rescaled to keep a mean of 0 and a variance of 1."""
    if isinstance(keep_prob, (int, float)) and not 0 < keep_prob <= 1:
        raise ValueError(f"keep_prob is above 0 and at most 1, not {keep_prob}")
    with tf.name_scope(name, "alpha_dropout", [x]):
        x = tf.convert_to_tensor(x)
        keep = tf.convert_to_tensor(keep_prob, x.dtype)
        draws = tf.random.uniform(tf.shape(x) if noise_shape is None else noise_shape, dtype=x.dtype, seed=seed)
        kept = tf.cast(draws >= 1 - keep, x.dtype)
        dropped = x * kept + _SATURATION * (1 - kept)
        return (dropped - _SATURATION * (1 - keep)) * tf.rsqrt(keep + keep * (1 - keep) * _SATURATION**2)
