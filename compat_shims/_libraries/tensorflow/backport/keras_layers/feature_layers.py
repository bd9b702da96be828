"""Layers that normalise and encode features."""

from typing import Any, Iterator, List, Optional, Sequence

import numpy as np
import tensorflow as tf

from compat_shims._libraries.tensorflow.backport.keras_layers.layer_base import Layer
from compat_shims.toolkit import resolve

K = tf.keras.backend


class Identity(Layer):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.supports_masking = True

    def call(self, inputs: Any) -> Any:
        return resolve("tf.python.util.nest.map_structure")(tf.identity, inputs)


class UnitNormalization(Layer):
    def __init__(self, axis: Any = -1, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.remember(axis=axis)
        self.supports_masking = True

    def call(self, inputs: Any) -> Any:
        return tf.math.l2_normalize(self.floats(inputs), self.axis)


class Normalization(Layer):
    """Its weights are the mean, the variance and the count, as in later releases, unless the first two are given."""

    def __init__(
        self, axis: Any = -1, mean: Any = None, variance: Any = None, invert: bool = False, **kwargs: Any
    ) -> None:
        if (mean is None) != (variance is None):
            raise ValueError("give both mean and variance, or neither")
        super().__init__(**kwargs)
        self.remember(axis=axis, invert=invert, mean=np.array(mean).tolist(), variance=np.array(variance).tolist())
        self._is_fixed = mean is not None

    def get_config(self) -> Any:
        return {**super().get_config(), **({} if self._is_fixed else {"mean": None, "variance": None})}

    def build(self, input_shape: Any) -> None:
        shape = tf.TensorShape(input_shape).as_list()
        kept = self._kept_axes(len(shape))
        if None in (shape[axis] for axis in kept):
            raise ValueError(f"the axes {kept} of the shape {shape} must have a known size")
        self._spread = tuple(size if axis in kept else 1 for axis, size in enumerate(shape))
        own_shape = [shape[axis] for axis in kept]
        if not self._is_fixed:
            common = {"dtype": self.float_type, "trainable": False}
            self.mean = self.add_weight(name="mean", shape=own_shape, initializer="zeros", **common)
            self.variance = self.add_weight(name="variance", shape=own_shape, initializer="ones", **common)
            self.count = self.add_weight(name="count", shape=(), dtype=tf.int64, initializer="zeros", trainable=False)
        self.built = True

    def adapt(self, data: Any, batch_size: Optional[int] = None, steps: Optional[int] = None) -> None:
        if self._is_fixed:
            raise RuntimeError("a layer that was given its mean and variance cannot adapt")
        count, mean, spread = 0, 0.0, 0.0
        for batch in _batches(data, batch_size, steps):
            if not self.built:
                with tf.name_scope(self.name):
                    self.build(batch.shape)
            others = tuple(axis for axis in range(batch.ndim) if axis not in self._kept_axes(batch.ndim))
            size = int(np.prod([batch.shape[axis] for axis in others]))
            shift = batch.mean(others) - mean
            spread = spread + batch.var(others) * size + shift**2 * count * size / (count + size)
            count += size
            mean = mean + shift * size / count
        if not count:
            raise ValueError("there is no data to adapt to")
        K.batch_set_value([(self.mean, mean), (self.variance, spread / count), (self.count, count)])

    def call(self, inputs: Any) -> Any:
        mean, variance = (self._broadcast(each) for each in (self.mean, self.variance))
        scale = tf.maximum(tf.sqrt(variance), K.epsilon())
        return self.floats(inputs) * scale + mean if self.invert else (self.floats(inputs) - mean) / scale

    def _broadcast(self, statistic: Any) -> Any:
        if self._is_fixed and np.size(statistic) == 1:
            return self.floats(np.ravel(statistic)[0])
        return tf.reshape(self.floats(statistic), self._spread)

    def _kept_axes(self, rank: int) -> List[int]:
        return [] if self.axis is None else sorted(int(axis) % rank for axis in np.ravel(self.axis))


def _batches(data: Any, batch_size: Optional[int], steps: Optional[int]) -> Iterator[Any]:
    if isinstance(data, resolve("tf.python.data.ops.dataset_ops.DatasetV2")):
        return (np.asarray(batch, np.float64) for batch in (data if steps is None else data.take(steps)))
    return iter([np.asarray(data, np.float64)[: steps and steps * (batch_size or 32)]])


class CategoryEncoding(Layer):
    def __init__(self, num_tokens: int, output_mode: str = "multi_hot", **kwargs: Any) -> None:
        if output_mode not in ("one_hot", "multi_hot", "binary", "count"):
            raise ValueError(f"Cannot encode as {output_mode!r}. Choose count, multi_hot or one_hot.")
        super().__init__(**kwargs)
        self.remember(num_tokens=num_tokens, output_mode=output_mode)

    def call(self, inputs: Any) -> Any:
        tokens = tf.cast(inputs, tf.int64)
        is_known = tf.reduce_all((tokens >= 0) & (tokens < self.num_tokens))
        with tf.control_dependencies([tf.Assert(is_known, [f"a token is outside 0 to {self.num_tokens - 1}"])]):
            ones = self.floats(tf.one_hot(tokens, self.num_tokens))
        if not self._drops_last_axis(tokens.shape.as_list()):
            return ones
        return tf.reduce_sum(ones, -2) if self.output_mode == "count" else tf.reduce_max(ones, -2)

    def compute_output_shape(self, input_shape: Any) -> Any:
        shape = tf.TensorShape(input_shape).as_list()
        return tf.TensorShape([*(shape[:-1] if self._drops_last_axis(shape) else shape), self.num_tokens])

    def _drops_last_axis(self, shape: List[Optional[int]]) -> bool:
        return bool(shape) and (self.output_mode != "one_hot" or shape[-1] == 1)


class Discretization(Layer):
    def __init__(self, bin_boundaries: Optional[Sequence[float]] = None, num_bins: Any = None, **kwargs: Any) -> None:
        if bin_boundaries is None or num_bins is not None:
            raise ValueError('compat_shims: give bin_boundaries; to learn them, pip install "tensorflow>=2.6"')
        super().__init__(**kwargs)
        self.remember(bin_boundaries=[float(each) for each in bin_boundaries])

    def call(self, inputs: Any) -> Any:
        return tf.reduce_sum(tf.cast(self.floats(inputs)[..., None] >= self.bin_boundaries, tf.int64), -1)
