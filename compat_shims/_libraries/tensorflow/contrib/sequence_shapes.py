"""Sizes of tensors, whether or not shapes hold `Dimension` objects in this process."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

# These parts' own `__init__.py` is read before TensorFlow has loaded, so it is done here, which their code imports.
leave_unconverted()


def size_of(tensor: Any, axis: int) -> Any:
    """An int if the size is known now, and a tensor if not."""
    known = tf.dimension_value(tensor.shape[axis])
    return tf.shape(tensor)[axis] if known is None else known


def known_size(shape: Any, axis: int = -1) -> int:
    size = tf.dimension_value(tf.TensorShape(shape)[axis])
    if size is None:
        raise ValueError(f"The size of axis {axis} is needed now, and the shape {shape} leaves it open")
    return size


def with_rank(value: Any, name: str, *ranks: int, dtype: Any = None) -> Any:
    tensor = tf.convert_to_tensor(value, dtype=dtype, name=name)
    if tensor.shape.ndims not in ranks:
        raise ValueError(f"{name} must have rank {' or '.join(map(str, ranks))}, but has shape {tensor.shape}")
    return tensor
