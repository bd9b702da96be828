"""The moving averages of batch normalisation, and those that batch renormalisation (Ioffe, 2017) adds."""

from typing import Any, List, Tuple

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import ops
from tensorflow.python.layers.utils import smart_cond


def move_towards(variable: Any, value: Any, momentum: Any) -> Any:
    with tf.name_scope("AssignMovingAvg") as scope, ops.colocate_with(variable):
        rate = tf.cast(tf.convert_to_tensor(1.0 - momentum, name="decay"), variable.dtype.base_dtype)
        return tf.assign_sub(variable, (variable - tf.cast(value, variable.dtype)) * rate, name=scope)


class Renormalization:
    """Adds its three variables to a layer that is being built."""

    def __init__(self, layer: Any) -> None:
        def initial_stddev(shape: Any, dtype: Any = None) -> Any:
            return tf.sqrt(layer.moving_variance_initializer(shape, dtype=dtype))

        self.layer = layer
        layer.moving_stddev = layer.add_statistic("moving_stddev", initial_stddev)
        layer.renorm_mean = layer.add_statistic("renorm_mean", layer.moving_mean_initializer)
        layer.renorm_stddev = layer.add_statistic("renorm_stddev", initial_stddev)

    def correct(self, mean: Any, variance: Any, training: Any) -> Tuple[List[Any], List[Any]]:
        """The paper's r and d, and the batch's moments made to wait for the update of our own averages."""
        layer, limits = self.layer, self.layer.renorm_clipping
        stddev = tf.sqrt(variance + layer.epsilon)
        usual_stddev = tf.maximum(layer.renorm_stddev, tf.sqrt(tf.cast(layer.epsilon, stddev.dtype)))
        r, d = stddev / usual_stddev, (mean - layer.renorm_mean) / usual_stddev
        with tf.control_dependencies([r, d]):
            updates = [self._move(layer.renorm_mean, mean, training), self._move(layer.renorm_stddev, stddev, training)]
        if limits.get("rmin") is not None:
            r = tf.maximum(r, limits["rmin"])
        if limits.get("rmax") is not None:
            r = tf.minimum(r, limits["rmax"])
        if limits.get("dmax") is not None:
            d = tf.minimum(tf.maximum(d, -limits["dmax"]), limits["dmax"])
        with tf.control_dependencies(updates):
            moments = [tf.identity(mean), tf.identity(variance)]
        return [tf.stop_gradient(r, name="renorm_r"), tf.stop_gradient(d, name="renorm_d")], moments

    def move_variance(self, variance: Any) -> Any:
        """It is the standard deviation that is averaged, and the variance follows."""
        layer = self.layer
        stddev = move_towards(layer.moving_stddev, tf.sqrt(variance + layer.epsilon), layer.momentum)
        return tf.assign(layer.moving_variance, tf.nn.relu(stddev * stddev - layer.epsilon))

    def _move(self, variable: Any, value: Any, training: Any) -> Any:
        value = tf.identity(value)
        momentum = self.layer.renorm_momentum
        return smart_cond(training, lambda: move_towards(variable, value, momentum), lambda: tf.identity(variable))
