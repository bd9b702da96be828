"""Later operations in terms of those that TensorFlow 1.13 has."""

import math
from typing import Any, Optional, Tuple

import tensorflow as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

leave_unconverted()

v1 = tf.compat.v1


def where(condition: Any, x: Any = None, y: Any = None, name: Optional[str] = None) -> Any:
    """All three broadcast, as in NumPy."""
    if x is None or y is None:
        return v1.where(condition, x, y, name=name)
    x, y = same_type(x, y)
    condition = tf.convert_to_tensor(condition, tf.bool)
    shape = tf.broadcast_dynamic_shape(tf.shape(condition), tf.broadcast_dynamic_shape(tf.shape(x), tf.shape(y)))
    # Broadcasting has no gradient here, and adding zeros does.
    spread = [
        each + tf.zeros(shape, each.dtype) if each.dtype.is_floating else tf.broadcast_to(each, shape)
        for each in (x, y)
    ]
    result = v1.where(condition | tf.zeros(shape, tf.bool), *spread, name=name)
    result.set_shape(tf.broadcast_static_shape(condition.shape, tf.broadcast_static_shape(x.shape, y.shape)))
    return result


where_v2 = where


def same_type(x: Any, y: Any) -> Tuple[Any, Any]:
    """As tensors; a plain number takes the type of the other."""
    dtype = next((each.dtype for each in (x, y) if isinstance(getattr(each, "dtype", None), tf.DType)), None)
    x = tf.convert_to_tensor(x, dtype and dtype.base_dtype)
    return x, tf.convert_to_tensor(y, x.dtype.base_dtype)


def repeat(input: Any, repeats: Any, axis: Optional[int] = None, name: Optional[str] = None) -> Any:
    values = tf.convert_to_tensor(input)
    if axis is None or values.shape.ndims == 0:
        values, axis = tf.reshape(values, [-1]), 0
    counts = tf.cast(repeats, tf.int32) + tf.zeros([tf.shape(values)[axis]], tf.int32)
    sources = v1.where(tf.sequence_mask(counts))[:, 0]
    return tf.gather(values, sources, axis=axis, name=name)


def gelu(features: Any, approximate: bool = False, name: Optional[str] = None) -> Any:
    x = tf.convert_to_tensor(features)
    if approximate:
        below = 1 + tf.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))
    else:
        below = 1 + tf.math.erf(x / math.sqrt(2))
    return tf.multiply(x / 2, below, name=name)


def max_pool2d(
    input: Any, ksize: Any, strides: Any, padding: str, data_format: str = "NHWC", name: Optional[str] = None
) -> Any:
    def in_full(sizes: Any) -> Any:
        sizes = [sizes] if isinstance(sizes, int) else list(sizes)
        plane = sizes * 2 if len(sizes) == 1 else sizes
        return sizes if len(sizes) == 4 else [1, *plane, 1] if data_format == "NHWC" else [1, 1, *plane]

    return v1.nn.max_pool(input, in_full(ksize), in_full(strides), padding, data_format, name)


def normalize(tensor: Any, ord: Any = "euclidean", axis: Any = None, name: Optional[str] = None) -> Tuple[Any, Any]:
    norm = tf.norm(tensor, ord, axis, keepdims=True)
    return tf.truediv(tensor, norm, name=name), norm


def multiply_no_nan(x: Any, y: Any, name: Optional[str] = None) -> Any:
    x, y = same_type(x, y)
    return tf.multiply(where(tf.equal(y, 0), tf.zeros_like(x), x), y, name=name)


def reciprocal_no_nan(x: Any, name: Optional[str] = None) -> Any:
    return v1.div_no_nan(tf.ones_like(x), x, name=name)


def reduce_euclidean_norm(
    input_tensor: Any, axis: Any = None, keepdims: bool = False, name: Optional[str] = None
) -> Any:
    x = tf.convert_to_tensor(input_tensor)
    squares = tf.reduce_sum(x * tf.math.conj(x), axis, keepdims=keepdims)
    return tf.cast(tf.sqrt(tf.cast(squares, tf.float64) if x.dtype.is_integer else squares), x.dtype, name=name)


def xlog1py(x: Any, y: Any, name: Optional[str] = None) -> Any:
    x, y = same_type(x, y)
    return tf.multiply(x, tf.math.log1p(where(tf.equal(x, 0), tf.zeros_like(y), y)), name=name)
