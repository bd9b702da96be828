"""Operations that tf.keras.backend lacks, or has only in a later meaning. Saved models call them by name."""

import builtins
import itertools
import sys
from typing import Any, Sequence

import keras
import tensorflow as tf

from compat_shims._libraries.keras.shared.data_formats import normalize_data_format


def identity(x: Any, name: Any = None) -> Any:
    return tf.identity(x, name)


def size(x: Any, name: Any = None) -> Any:
    return tf.size(x, name=name)


def slice(x: Any, start: Any, size: Any) -> Any:
    return tf.slice(x, start, size)


def logsumexp(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    return tf.reduce_logsumexp(x, axis, keepdims)


def print_tensor(x: Any, message: str = "", summarize: int = 3) -> Any:
    with tf.control_dependencies([tf.print(message, x, output_stream=sys.stdout, summarize=summarize)]):
        return tf.identity(x)


def normalize_batch_in_training(x: Any, gamma: Any, beta: Any, reduction_axes: Any, epsilon: float = 1e-3) -> Any:
    mean, variance = tf.nn.moments(x, reduction_axes, keepdims=True)
    scale, offset = (None if each is None else tf.reshape(each, tf.shape(mean)) for each in (gamma, beta))
    normalized = tf.nn.batch_normalization(x, mean, variance, offset, scale, epsilon)
    return normalized, tf.squeeze(mean, reduction_axes), tf.squeeze(variance, reduction_axes)


def separable_conv1d(
    x: Any,
    depthwise_kernel: Any,
    pointwise_kernel: Any,
    strides: Any = 1,
    padding: str = "valid",
    data_format: Any = None,
    dilation_rate: Any = 1,
) -> Any:
    return keras.ops.separable_conv(x, depthwise_kernel, pointwise_kernel, strides, padding, data_format, dilation_rate)


def conv3d_transpose(
    x: Any, kernel: Any, output_shape: Any, strides: Any = (1, 1, 1), padding: str = "valid", data_format: Any = None
) -> Any:
    layout = "NCDHW" if normalize_data_format(data_format) == "channels_first" else "NDHWC"
    shape = tf.stack([tf.shape(x)[0], *(output_shape[axis] for axis in range(1, 5))])
    return tf.nn.conv3d_transpose(x, kernel, shape, list(strides), padding.upper(), layout)


def local_conv1d(inputs: Any, kernel: Any, kernel_size: Any, strides: Any, data_format: Any = None) -> Any:
    return local_conv2d(inputs, kernel, kernel_size, strides, kernel.shape[:1], data_format)


def local_conv2d(
    inputs: Any, kernel: Any, kernel_size: Any, strides: Any, output_shape: Sequence[int], data_format: Any = None
) -> Any:
    """Each position has a kernel of its own. This serves any number of axes."""
    is_first = normalize_data_format(data_format) == "channels_first"
    patches = []
    for position in itertools.product(*map(range, output_shape)):
        window = [
            builtins.slice(at * step, at * step + width) for at, step, width in zip(position, strides, kernel_size)
        ]
        patch = inputs[(..., *window) if is_first else (builtins.slice(None), *window)]
        patches.append(tf.reshape(patch, (-1, kernel.shape[1])))
    outputs = tf.einsum("pbi,pio->" + ("bop" if is_first else "bpo"), tf.stack(patches), kernel)
    filters = kernel.shape[2]
    return tf.reshape(outputs, (-1, filters, *output_shape) if is_first else (-1, *output_shape, filters))


def batch_dot_of_keras_2_2(x: Any, y: Any, axes: Any = None) -> Any:
    """A matrix product over the last two axes, once the operand of lower rank has been padded with axes of size 1."""
    x, y = tf.convert_to_tensor(x), tf.convert_to_tensor(y)
    x_rank, y_rank = len(x.shape), len(y.shape)
    rank, padding = max(x_rank, y_rank), abs(x_rank - y_rank)
    x_axis, y_axis = (x_rank - 1, y_rank - 2) if axes is None else (axes, axes) if isinstance(axes, int) else axes
    x, y = (each[(..., *[None] * (rank - len(each.shape)))] for each in (x, y))
    product = tf.matmul(x, y, adjoint_a=x_axis != rank - 1, adjoint_b=y_axis == rank - 1)
    first = x_rank + y_rank - 3 if x_rank > y_rank else x_rank - 1
    return tf.squeeze(product, list(range(first, first + padding))) if padding else product


def ctc_decode_unpadded(*args: Any, **kwargs: Any) -> Any:
    """Each result is as wide as its longest sequence, not as the input."""
    from keras.src.legacy import backend as legacy_backend

    paths, scores = legacy_backend.ctc_decode(*args, **kwargs)
    return [path[:, : tf.reduce_max(tf.math.count_nonzero(path >= 0, 1, dtype=tf.int32))] for path in paths], scores
