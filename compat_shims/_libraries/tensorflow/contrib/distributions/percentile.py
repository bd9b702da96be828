"""A percentile that is always one of the values."""

from typing import Any, Optional

import numpy as np
import tensorflow.compat.v1 as tf

# Places are counted from the largest value, which decides how a tie is rounded.
_ROUNDINGS = {"lower": tf.math.ceil, "higher": tf.floor, "nearest": tf.round}


def percentile(
    x: Any,
    q: Any,
    axis: Any = None,
    interpolation: Optional[str] = None,
    keep_dims: bool = False,
    validate_args: bool = False,
    name: Optional[str] = None,
) -> Any:
    if (interpolation or "nearest") not in _ROUNDINGS:
        raise ValueError(f"interpolation is one of {', '.join(_ROUNDINGS)}, not {interpolation!r}")
    with tf.name_scope(name, "percentile", [x, q]):
        x, q = tf.convert_to_tensor(x), tf.ensure_shape(tf.cast(q, tf.float64), [])
        if axis is None:
            values = tf.reshape(x, [-1])
        else:
            rank = x.shape.rank
            axes = sorted(int(each) % rank for each in np.ravel(tf.get_static_value(tf.convert_to_tensor(axis))))
            kept = [each for each in range(rank) if each not in axes]
            values = tf.reshape(tf.transpose(x, kept + axes), [tf.shape(x)[each] for each in kept] + [-1])
        last = tf.shape(values)[-1] - 1
        with tf.control_dependencies([tf.assert_less_equal(tf.abs(q - 50), np.float64(50))] if validate_args else []):
            place = _ROUNDINGS[interpolation or "nearest"](tf.cast(last, tf.float64) * (1 - q / 100))
        found = tf.sort(values, direction="DESCENDING")[..., tf.clip_by_value(tf.cast(place, tf.int32), 0, last)]
        return tf.reshape(found, tf.shape(tf.reduce_max(x, axis, keepdims=True))) if keep_dims else found
