"""The base class of Keras 2's random layers, and the source of their numbers."""

import random
from functools import partial
from typing import Any, Optional

import keras
import tensorflow as tf

_KINDS = ("legacy_stateful", "stateful", "stateless")


class RandomGenerator(tf.__internal__.tracking.AutoTrackable):
    """Draws from TensorFlow's seeded operations, from a tf.random.Generator, or from one fixed seed."""

    RNG_LEGACY_STATEFUL, RNG_STATEFUL, RNG_STATELESS = _KINDS

    def __init__(self, seed: Optional[int] = None, rng_type: Optional[str] = None, force_generator: bool = False):
        kind = self.RNG_STATEFUL if force_generator else rng_type or self.RNG_LEGACY_STATEFUL
        if kind not in _KINDS:
            raise ValueError(f"rng_type is one of {', '.join(_KINDS)}, not {kind!r}.")
        self._seed, self._rng_type = seed, kind
        self._generator: Any = None

    def _maybe_init(self) -> None:
        if self._rng_type == self.RNG_STATEFUL and not tf.compat.v1.executing_eagerly_outside_functions():
            self._rng_type = self.RNG_LEGACY_STATEFUL
        if self._seed is None and self._rng_type != self.RNG_LEGACY_STATEFUL:
            self._seed = random.randint(1, 10**9)
        if self._generator is None and self._rng_type == self.RNG_STATEFUL:
            with tf.init_scope():
                self._generator = tf.random.Generator.from_seed(self._seed, alg=tf.random.Algorithm.AUTO_SELECT)

    def make_seed_for_stateless_op(self) -> Any:
        self._maybe_init()
        if self._generator is not None:
            return self._generator.make_seeds()[:, 0]
        return [self._seed, 0] if self._rng_type == self.RNG_STATELESS else None

    def make_legacy_seed(self) -> Optional[int]:
        seed = self._seed
        self._seed = None if seed is None else seed + 1
        return seed

    def _draw(self, distribution: str, shape: Any, dtype: Any, nonce: Any, **parameters: Any) -> Any:
        self._maybe_init()
        if self._generator is not None:
            draw = getattr(self._generator, distribution)
        elif self._rng_type == self.RNG_STATELESS:
            seed = self.make_seed_for_stateless_op()
            seed = tf.random.experimental.stateless_fold_in(seed, nonce) if nonce else seed
            draw = partial(getattr(tf.random, "stateless_" + distribution), seed=seed)
        else:
            draw = partial(getattr(tf.random, distribution), seed=self.make_legacy_seed())
        return draw(shape=shape, dtype=dtype or keras.config.floatx(), **parameters)

    def random_normal(
        self, shape: Any, mean: Any = 0.0, stddev: Any = 1.0, dtype: Any = None, nonce: Any = None
    ) -> Any:
        return self._draw("normal", shape, dtype, nonce, mean=mean, stddev=stddev)

    def truncated_normal(
        self, shape: Any, mean: Any = 0.0, stddev: Any = 1.0, dtype: Any = None, nonce: Any = None
    ) -> Any:
        return self._draw("truncated_normal", shape, dtype, nonce, mean=mean, stddev=stddev)

    def random_uniform(
        self, shape: Any, minval: Any = 0.0, maxval: Any = None, dtype: Any = None, nonce: Any = None
    ) -> Any:
        return self._draw("uniform", shape, dtype, nonce, minval=minval, maxval=maxval)

    def dropout(self, inputs: Any, rate: Any, noise_shape: Any = None) -> Any:
        self._maybe_init()
        if self._generator is not None:
            return tf.nn.experimental.general_dropout(inputs, rate, self._generator.uniform, noise_shape)
        if self._rng_type == self.RNG_STATELESS:
            seed = self.make_seed_for_stateless_op()
            return tf.nn.experimental.stateless_dropout(inputs, rate, seed, noise_shape=noise_shape)
        return tf.nn.dropout(inputs, rate, noise_shape, self.make_legacy_seed())


class BaseRandomLayer(keras.layers.Layer):
    def __init__(
        self, seed: Optional[int] = None, force_generator: bool = False, rng_type: Optional[str] = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self._random_generator = RandomGenerator(seed, rng_type, force_generator)
