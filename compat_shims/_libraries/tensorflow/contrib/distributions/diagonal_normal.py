"""The multivariate normal with independent coordinates."""

from typing import Any, Optional

import tensorflow.compat.v1 as tf

distributions = tf.distributions


class MultivariateNormalDiag(tf.distributions.Distribution):
    def __init__(
        self,
        loc: Any = None,
        scale_diag: Any = None,
        scale_identity_multiplier: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalDiag",
    ) -> None:
        parameters = dict(locals())
        if loc is None and scale_diag is None:
            raise ValueError("one of loc and scale_diag is needed to tell the number of coordinates")
        with tf.name_scope(name):
            given = [each for each in (loc, scale_diag) if each is not None]
            dtype = tf.convert_to_tensor(next((each for each in given if hasattr(each, "dtype")), given[0])).dtype
            zeros: Any = sum(tf.zeros_like(tf.convert_to_tensor(each, dtype)) for each in given)
            scales = [] if scale_diag is None else [tf.convert_to_tensor(scale_diag, dtype)]
            if scale_identity_multiplier is not None:
                scales.append(tf.convert_to_tensor(scale_identity_multiplier, dtype)[..., None])
            diagonal = sum(scales or [1], tf.zeros(tf.shape(zeros)[-1:], dtype))
            diagonal.set_shape([*diagonal.shape[:-1], zeros.shape[-1]])
            self.loc = None if loc is None else tf.convert_to_tensor(loc, dtype)
            self.scale = tf.linalg.LinearOperatorDiag(diagonal)
            self._centre = zeros + tf.zeros_like(diagonal) + (0 if loc is None else self.loc)
            self._coordinates = distributions.Normal(self._centre, tf.abs(diagonal), validate_args)
        reparameterized = distributions.FULLY_REPARAMETERIZED
        super().__init__(dtype, reparameterized, validate_args, allow_nan_stats, parameters, name=name)

    def _batch_shape(self) -> Any:
        return self._centre.shape[:-1]

    def _batch_shape_tensor(self) -> Any:
        return tf.shape(self._centre)[:-1]

    def _event_shape(self) -> Any:
        return self._centre.shape[-1:]

    def _event_shape_tensor(self) -> Any:
        return tf.shape(self._centre)[-1:]

    def _sample_n(self, n: Any, seed: Optional[int] = None) -> Any:
        shape = tf.concat([[n], tf.shape(self._centre)], 0)
        return self._centre + self.scale.diag * tf.random.normal(shape, dtype=self.dtype, seed=seed)

    def _log_prob(self, x: Any) -> Any:
        return tf.reduce_sum(self._coordinates.log_prob(x), -1)

    def _entropy(self) -> Any:
        return tf.reduce_sum(self._coordinates.entropy(), -1)

    def _mean(self) -> Any:
        return self._centre

    _mode = _mean

    def _stddev(self) -> Any:
        return tf.abs(self.scale.diag)

    def _covariance(self) -> Any:
        return tf.linalg.diag(tf.square(self.scale.diag))


@distributions.RegisterKL(MultivariateNormalDiag, MultivariateNormalDiag)
def _kl_divergence(a: MultivariateNormalDiag, b: MultivariateNormalDiag, name: Optional[str] = None) -> Any:
    return tf.reduce_sum(distributions.kl_divergence(a._coordinates, b._coordinates), -1, name=name)
