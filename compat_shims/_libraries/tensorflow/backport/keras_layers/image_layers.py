"""Layers that scale, resize and crop images."""

from typing import Any, Tuple

import tensorflow as tf

from compat_shims._libraries.tensorflow.backport.keras_layers.layer_base import Layer
from compat_shims.toolkit import resolve


class Rescaling(Layer):
    def __init__(self, scale: Any, offset: Any = 0.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.remember(scale=scale, offset=offset)

    def call(self, inputs: Any) -> Any:
        return self.floats(inputs) * self.floats(self.scale) + self.floats(self.offset)


class _ToSize(Layer):
    def __init__(self, height: int, width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.remember(height=height, width=width)

    def compute_output_shape(self, input_shape: Any) -> Any:
        shape = tf.TensorShape(input_shape).as_list()
        return tf.TensorShape([*shape[:-3], self.height, self.width, shape[-1]])


class Resizing(_ToSize):
    def __init__(
        self,
        height: int,
        width: int,
        interpolation: str = "bilinear",
        crop_to_aspect_ratio: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(height, width, **kwargs)
        self.remember(interpolation=interpolation, crop_to_aspect_ratio=crop_to_aspect_ratio)

    def call(self, inputs: Any) -> Any:
        return self.floats(resize(inputs, (self.height, self.width), self.interpolation, self.crop_to_aspect_ratio))


class CenterCrop(_ToSize):
    """An image that is too small is cropped to the same proportions and enlarged."""

    def call(self, inputs: Any) -> Any:
        images, size = self.floats(inputs), (self.height, self.width)
        cropped = tf.cond(
            tf.reduce_all(tf.shape(images)[-3:-1] >= size),
            lambda: _centre(images, *size),
            lambda: self.floats(resize(images, size, "bilinear", True)),
        )
        cropped.set_shape(self.compute_output_shape(images.shape))
        return cropped


def resize(images: Any, size: Tuple[int, int], method: str, crop_to_aspect_ratio: bool) -> Any:
    if crop_to_aspect_ratio:
        height, width = tf.unstack(tf.shape(images)[-3:-1])
        images = _centre(
            images, tf.minimum(height, width * size[0] // size[1]), tf.minimum(width, height * size[1] // size[0])
        )
    # TensorFlow 1's own resize samples at the corners of pixels.
    return resolve("tf.compat.v2.image.resize")(images, size, method=method)


def _centre(images: Any, height: Any, width: Any) -> Any:
    top, left = (tf.shape(images)[-3] - height) // 2, (tf.shape(images)[-2] - width) // 2
    return images[..., top : top + height, left : left + width, :]
