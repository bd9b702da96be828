"""Geometric image operations. A flat transform is a 3x3 matrix from output to input pixels, less its last 1."""

from functools import reduce
from typing import Any, Optional

import tensorflow.compat.v1 as tf

# How to see an image of each rank as a batch, and how to get it back.
_ALL = slice(None)
_AS_BATCH = {2: (None, _ALL, _ALL, None), 3: (None,), 4: (_ALL,)}
_FROM_BATCH = {2: (0, _ALL, _ALL, 0), 3: (0,), 4: (_ALL,)}


def transform(
    images: Any, transforms: Any, interpolation: str = "NEAREST", output_shape: Any = None, name: Optional[str] = None
) -> Any:
    with tf.name_scope(name, "transform"):
        images = tf.convert_to_tensor(images)
        batch = _as_batch(images)
        if output_shape is None:
            size = batch.shape[1:3]
            output_shape = size.as_list() if size.is_fully_defined() else tf.shape(batch)[1:3]
        moved = tf.raw_ops.ImageProjectiveTransformV2(
            images=batch,
            transforms=_rows(transforms, 8),
            output_shape=output_shape,
            interpolation=interpolation.upper(),
        )
        return moved[_FROM_BATCH[images.shape.rank]]


def rotate(images: Any, angles: Any, interpolation: str = "NEAREST", name: Optional[str] = None) -> Any:
    with tf.name_scope(name, "rotate"):
        size = tf.cast(tf.shape(_as_batch(tf.convert_to_tensor(images))), tf.float32)
        return transform(images, angles_to_projective_transforms(angles, size[1], size[2]), interpolation)


def translate(images: Any, translations: Any, interpolation: str = "NEAREST", name: Optional[str] = None) -> Any:
    with tf.name_scope(name, "translate"):
        return transform(images, translations_to_projective_transforms(translations), interpolation)


def angles_to_projective_transforms(
    angles: Any, image_height: Any, image_width: Any, name: Optional[str] = None
) -> Any:
    """Counter-clockwise turns about the centre."""
    with tf.name_scope(name, "angles_to_projective_transforms"):
        angles = _rows(angles, 1)[:, 0]
        cos, sin, zero = tf.cos(angles), tf.sin(angles), tf.zeros_like(angles)
        right, bottom = image_width - 1, image_height - 1
        x = (right - (cos * right - sin * bottom)) / 2
        y = (bottom - (sin * right + cos * bottom)) / 2
        return tf.stack([cos, -sin, x, sin, cos, y, zero, zero], 1)


def translations_to_projective_transforms(translations: Any, name: Optional[str] = None) -> Any:
    with tf.name_scope(name, "translations_to_projective_transforms"):
        x, y = tf.unstack(_rows(translations, 2), axis=1)
        zero, one = tf.zeros_like(x), tf.ones_like(x)
        return tf.stack([one, zero, -x, zero, one, -y, zero, zero], 1)


def flat_transforms_to_matrices(transforms: Any) -> Any:
    return tf.reshape(tf.pad(_rows(transforms, 8), [[0, 0], [0, 1]], constant_values=1), [-1, 3, 3])


def matrices_to_flat_transforms(transform_matrices: Any) -> Any:
    flat = tf.reshape(transform_matrices, [-1, 9])
    return flat[:, :8] / flat[:, 8:]


def compose_transforms(*transforms: Any) -> Any:
    return matrices_to_flat_transforms(reduce(tf.matmul, map(flat_transforms_to_matrices, transforms)))


def dense_image_warp(image: Any, flow: Any, name: str = "dense_image_warp") -> Any:
    """Each pixel is read, bilinearly, from its own place less the flow. Places outside take the nearest edge."""
    with tf.name_scope(name):
        image, flow = tf.convert_to_tensor(image), tf.convert_to_tensor(flow)
        size = tf.shape(image)[1:3]
        grid = tf.stack(tf.meshgrid(tf.range(size[0]), tf.range(size[1]), indexing="ij"), -1)
        places = tf.cast(grid, flow.dtype) - flow
        corner = tf.clip_by_value(tf.floor(places), 0, tf.cast(size - 2, flow.dtype))
        share = tf.cast(places - corner, image.dtype)
        # Unlike clip_by_value, this passes no gradient to a flow that lands exactly on a pixel.
        share = tf.minimum(tf.maximum(tf.zeros_like(share), share), 1)
        down, across = share[..., :1], share[..., 1:]

        def row(offset: int) -> Any:
            left, right = (tf.gather_nd(image, tf.cast(corner, tf.int32) + [offset, x], batch_dims=1) for x in (0, 1))
            return left + across * (right - left)

        top = row(0)
        return top + down * (row(1) - top)


def _as_batch(images: Any) -> Any:
    if images.shape.rank not in _AS_BATCH:
        raise TypeError(f"images have 2, 3 or 4 axes, which the shape {images.shape} does not show")
    return images[_AS_BATCH[images.shape.rank]]


def _rows(values: Any, width: int) -> Any:
    values = tf.convert_to_tensor(values, tf.float32)
    if width > 1:
        values = tf.ensure_shape(values, [None, width][-(values.shape.rank or 2) :])
    return tf.reshape(values, [-1, width])
