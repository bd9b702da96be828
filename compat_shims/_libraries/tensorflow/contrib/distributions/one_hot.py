"""Categorical distributions over one-hot vectors, exact and relaxed by the Gumbel softmax."""

from typing import Any, Optional

import numpy as np
import tensorflow.compat.v1 as tf

distributions = tf.distributions


class _OverVectors(tf.distributions.Distribution):
    def __init__(
        self, logits: Any, probs: Any, dtype: Any, kind: Any, checks: bool, nan_stats: bool, name: str
    ) -> None:
        self._choice = distributions.Categorical(logits, probs, validate_args=checks, name=name)
        self.logits, self.probs, self.event_size = self._choice.logits, self._choice.probs, self._choice.event_size
        super().__init__(dtype or self.logits.dtype, kind, checks, nan_stats, name=name)

    def _batch_shape(self) -> Any:
        return self.logits.shape[:-1]

    def _batch_shape_tensor(self) -> Any:
        return tf.shape(self.logits)[:-1]

    def _event_shape(self) -> Any:
        return self.logits.shape[-1:]

    def _event_shape_tensor(self) -> Any:
        return tf.shape(self.logits)[-1:]


class OneHotCategorical(_OverVectors):
    def __init__(
        self,
        logits: Any = None,
        probs: Any = None,
        dtype: Any = tf.int32,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "OneHotCategorical",
    ) -> None:
        super().__init__(logits, probs, dtype, distributions.NOT_REPARAMETERIZED, validate_args, allow_nan_stats, name)

    def _sample_n(self, n: Any, seed: Optional[int] = None) -> Any:
        return tf.one_hot(self._choice.sample(n, seed), self.event_size, dtype=self.dtype)

    def _log_prob(self, x: Any) -> Any:
        return tf.reduce_sum(tf.cast(x, self.logits.dtype) * tf.nn.log_softmax(self.logits), -1)

    def _entropy(self) -> Any:
        return self._choice.entropy()

    def _mode(self) -> Any:
        return tf.one_hot(self._choice.mode(), self.event_size, dtype=self.dtype)


class RelaxedOneHotCategorical(_OverVectors):
    def __init__(
        self,
        temperature: Any,
        logits: Any = None,
        probs: Any = None,
        dtype: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "RelaxedOneHotCategorical",
    ) -> None:
        super().__init__(
            logits, probs, dtype, distributions.FULLY_REPARAMETERIZED, validate_args, allow_nan_stats, name
        )
        self.temperature = tf.convert_to_tensor(temperature, self.dtype)

    def _sample_n(self, n: Any, seed: Optional[int] = None) -> Any:
        shape = tf.concat([[n], tf.shape(self.logits)], 0)
        uniform = tf.random.uniform(shape, np.finfo(self.dtype.as_numpy_dtype).tiny, 1, self.dtype, seed)
        return tf.nn.softmax((self.logits - tf.log(-tf.log(uniform))) / self.temperature[..., None])

    def _log_prob(self, x: Any) -> Any:
        size, logs = tf.cast(self.event_size, self.dtype), tf.log(x)
        shares = tf.nn.log_softmax(self.logits - self.temperature[..., None] * logs)
        return tf.lgamma(size) + (size - 1) * tf.log(self.temperature) + tf.reduce_sum(shares - logs, -1)


@distributions.RegisterKL(OneHotCategorical, OneHotCategorical)
def _kl_divergence(a: OneHotCategorical, b: OneHotCategorical, name: Optional[str] = None) -> Any:
    return distributions.kl_divergence(a._choice, b._choice, name=name)
