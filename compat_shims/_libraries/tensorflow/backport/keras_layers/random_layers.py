"""Layers that change each image at random during training."""

import math
from typing import Any, List, Optional, Tuple

import tensorflow as tf

from compat_shims._libraries.tensorflow.backport.keras_layers.layer_base import Layer
from compat_shims._libraries.tensorflow.backport.keras_layers.pixel_sampling import FILL_MODES, sample


class _Random(Layer):
    def __init__(self, seed: Optional[int], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.remember(seed=seed)

    def call(self, inputs: Any, training: Any = True) -> Any:
        images = self.floats(inputs)

        def changed() -> Any:
            result = self.change(images[None])[0] if images.shape.ndims == 3 else self.change(images)
            result.set_shape(images.shape)
            return result

        return tf.keras.backend.in_train_phase(changed, images, training=training)

    def change(self, images: Any) -> Any:
        raise NotImplementedError

    def draw(self, images: Any, limits: Tuple[float, float], stream: int = 0) -> Any:
        """A number for each image, shaped to broadcast against its rows and columns."""
        seed = None if self.seed is None else self.seed + stream
        return tf.random.uniform([tf.shape(images)[0], 1, 1], *limits, dtype=images.dtype, seed=seed)


def _limits(factor: Any) -> Tuple[float, float]:
    low, high = factor if isinstance(factor, (tuple, list)) else (-factor, factor)
    if low > high:
        raise ValueError(f"a factor is a positive number or a rising pair, not {factor!r}")
    return low, high


class RandomFlip(_Random):
    _AXES = {"horizontal": [2], "vertical": [1], "horizontal_and_vertical": [1, 2]}

    def __init__(self, mode: str = "horizontal_and_vertical", seed: Optional[int] = None, **kwargs: Any) -> None:
        if mode not in self._AXES:
            raise ValueError(f"mode is one of {', '.join(self._AXES)}, not {mode!r}")
        super().__init__(seed, **kwargs)
        self.remember(mode=mode)

    def change(self, images: Any) -> Any:
        for axis in self._AXES[self.mode]:
            is_flipped = self.draw(images, (0, 1), axis)[:, 0, 0] < 0.5
            images = tf.compat.v1.where(is_flipped, tf.reverse(images, [axis]), images)
        return images


class RandomContrast(_Random):
    def __init__(self, factor: Any, seed: Optional[int] = None, **kwargs: Any) -> None:
        super().__init__(seed, **kwargs)
        self.remember(factor=factor)

    def change(self, images: Any) -> Any:
        less, more = self.factor if isinstance(self.factor, (tuple, list)) else (self.factor, self.factor)
        mean = tf.reduce_mean(images, [1, 2], keepdims=True)
        return tf.clip_by_value(mean + (images - mean) * self.draw(images, (1 - less, 1 + more))[..., None], 0, 255)


class RandomBrightness(_Random):
    def __init__(self, factor: Any, value_range: Any = (0, 255), seed: Optional[int] = None, **kwargs: Any) -> None:
        super().__init__(seed, **kwargs)
        self.remember(factor=factor, value_range=value_range)

    def change(self, images: Any) -> Any:
        low, high = sorted(self.value_range)
        return tf.clip_by_value(images + (high - low) * self.draw(images, _limits(self.factor))[..., None], low, high)


class _Warp(_Random):
    def __init__(
        self, fill_mode: str, interpolation: str, seed: Optional[int], fill_value: float, **kwargs: Any
    ) -> None:
        if fill_mode not in FILL_MODES or interpolation not in ("bilinear", "nearest"):
            raise ValueError(f"cannot fill by {fill_mode!r} or interpolate by {interpolation!r}")
        super().__init__(seed, **kwargs)
        self.remember(fill_mode=fill_mode, interpolation=interpolation, fill_value=fill_value)

    def change(self, images: Any) -> Any:
        size = tf.unstack(tf.cast(tf.shape(images)[1:3], images.dtype))
        middle = [(each - 1) / 2 for each in size]
        y, x = tf.meshgrid(tf.range(size[0]) - middle[0], tf.range(size[1]) - middle[1], indexing="ij")
        y, x = self.sources(images, y, x, size)
        return sample(images, y + middle[0], x + middle[1], self.fill_mode, self.fill_value, self.interpolation)

    def sources(self, images: Any, y: Any, x: Any, size: List[Any]) -> Tuple[Any, Any]:
        """For each pixel of the result, where it comes from; both measured from the centre."""
        raise NotImplementedError


class RandomRotation(_Warp):
    def __init__(
        self,
        factor: Any,
        fill_mode: str = "reflect",
        interpolation: str = "bilinear",
        seed: Optional[int] = None,
        fill_value: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(fill_mode, interpolation, seed, fill_value, **kwargs)
        self.remember(factor=factor)

    def sources(self, images: Any, y: Any, x: Any, size: List[Any]) -> Tuple[Any, Any]:
        angle = 2 * math.pi * self.draw(images, _limits(self.factor))
        return x * tf.sin(angle) + y * tf.cos(angle), x * tf.cos(angle) - y * tf.sin(angle)


class _TwoFactors(_Warp):
    def __init__(
        self,
        height_factor: Any,
        width_factor: Any = None,
        fill_mode: str = "reflect",
        interpolation: str = "bilinear",
        seed: Optional[int] = None,
        fill_value: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(fill_mode, interpolation, seed, fill_value, **kwargs)
        self.remember(height_factor=height_factor, width_factor=width_factor)


class RandomTranslation(_TwoFactors):
    def sources(self, images: Any, y: Any, x: Any, size: List[Any]) -> Tuple[Any, Any]:
        down, right = self.draw(images, _limits(self.height_factor)), self.draw(images, _limits(self.width_factor), 1)
        return y - down * size[0], x - right * size[1]


class RandomZoom(_TwoFactors):
    def sources(self, images: Any, y: Any, x: Any, size: List[Any]) -> Tuple[Any, Any]:
        tall = self.draw(images, _limits(self.height_factor))
        wide = tall if self.width_factor is None else self.draw(images, _limits(self.width_factor), 1)
        return y * (1 + tall), x * (1 + wide)
