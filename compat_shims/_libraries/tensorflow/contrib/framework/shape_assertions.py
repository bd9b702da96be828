"""The shape assertions of `tf.contrib.framework`."""

from typing import Any

import tensorflow.compat.v1 as tf


def with_shape(expected_shape: Any, tensor: Any) -> Any:
    if not tf.is_tensor(expected_shape):
        return tf.ensure_shape(tensor, expected_shape)
    actual, expected = tf.shape(tensor), tf.cast(expected_shape, tf.int32)
    with tf.control_dependencies([tf.assert_equal(tf.size(actual), tf.size(expected))]):
        agrees = tf.assert_equal(actual, expected)
    with tf.control_dependencies([agrees]):
        return tf.identity(tensor)


def with_same_shape(expected_tensor: Any, tensor: Any) -> Any:
    known = expected_tensor.shape.is_fully_defined()
    return with_shape(expected_tensor.shape if known else tf.shape(expected_tensor), tensor)
