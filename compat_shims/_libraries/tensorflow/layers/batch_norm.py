"""tf.layers.BatchNormalization, on the base class that TensorFlow still ships."""

from typing import Any, Dict, List, Optional, Tuple

import tensorflow.compat.v1 as tf
from tensorflow.python.keras import backend, constraints, initializers, regularizers
from tensorflow.python.layers import base
from tensorflow.python.layers.utils import constant_value, smart_cond

from compat_shims._libraries.tensorflow.layers.moving_statistics import Renormalization, move_towards
from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

_ZEROS, _ONES = tf.zeros_initializer(), tf.ones_initializer()
# The fused kernel of TensorFlow 1 raised a smaller epsilon to this.
_LEAST_FUSED_EPSILON = 1.001e-5
_FUSED_FORMATS = {(1,): "NCHW", (3,): "NHWC"}

leave_unconverted()


class BatchNormalization(base.Layer):
    """In a graph, the moving statistics change only when the ops in `GraphKeys.UPDATE_OPS` run."""

    def __init__(
        self,
        axis: Any = -1,
        momentum: Any = 0.99,
        epsilon: Any = 1e-3,
        center: bool = True,
        scale: bool = True,
        beta_initializer: Any = _ZEROS,
        gamma_initializer: Any = _ONES,
        moving_mean_initializer: Any = _ZEROS,
        moving_variance_initializer: Any = _ONES,
        beta_regularizer: Any = None,
        gamma_regularizer: Any = None,
        beta_constraint: Any = None,
        gamma_constraint: Any = None,
        renorm: bool = False,
        renorm_clipping: Optional[Dict[str, Any]] = None,
        renorm_momentum: Any = 0.99,
        fused: Optional[bool] = None,
        trainable: bool = True,
        virtual_batch_size: Optional[int] = None,
        adjustment: Any = None,
        name: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(trainable=trainable, name=name, **kwargs)
        if not isinstance(axis, (int, list, tuple)):
            raise TypeError(f"axis= takes one axis number or several, and got {axis!r}")
        if renorm and set(renorm_clipping or ()) - {"rmax", "rmin", "dmax"}:
            raise ValueError(f"renorm_clipping takes the keys rmax, rmin and dmax, not {renorm_clipping}")
        self.axis: Any = axis
        self.momentum, self.epsilon = momentum, epsilon
        self.center, self.scale = center, scale
        self.beta_initializer = initializers.get(beta_initializer)
        self.gamma_initializer = initializers.get(gamma_initializer)
        self.moving_mean_initializer = initializers.get(moving_mean_initializer)
        self.moving_variance_initializer = initializers.get(moving_variance_initializer)
        self.beta_regularizer = regularizers.get(beta_regularizer)
        self.gamma_regularizer = regularizers.get(gamma_regularizer)
        self.beta_constraint = constraints.get(beta_constraint)
        self.gamma_constraint = constraints.get(gamma_constraint)
        self.renorm, self.renorm_clipping, self.renorm_momentum = renorm, renorm_clipping or {}, renorm_momentum
        self.fused = fused is None or fused
        self.virtual_batch_size, self.adjustment = virtual_batch_size, adjustment
        self.supports_masking = True

    def build(self, input_shape: Any) -> None:
        sizes = self._settle_axes(tf.TensorShape(input_shape))
        self.input_spec = base.InputSpec(ndim=len(sizes), axes={axis: sizes[axis] for axis in self.axis})
        is_plain = not self.renorm and self.virtual_batch_size is None and self.adjustment is None
        has_kernel = len(sizes) == 4 and tuple(self.axis) in _FUSED_FORMATS and self.dtype != "float64"
        self.fused = self.fused and is_plain and has_kernel

        self._broadcast_shape = [size if axis in self.axis else 1 for axis, size in enumerate(sizes)]
        self._reduced_axes = [axis for axis in range(len(sizes)) if axis not in self.axis]
        if self.virtual_batch_size is not None:
            # The batch is split in two axes, and each position on the second is normalised alone.
            self._broadcast_shape.insert(1, 1)
            self._reduced_axes = [0] + [axis + 1 for axis in self._reduced_axes[1:]]
        self._is_flat = len(self.axis) == 1 and self.virtual_batch_size is None
        self._shape = [sizes[self.axis[0]]] if self._is_flat else self._broadcast_shape
        self._weight_dtype = tf.float32 if self.dtype in (None, "float16", "bfloat16") else tf.as_dtype(self.dtype)

        self.gamma = self._add_parameter("gamma") if self.scale else None
        self._unit_gamma = self._constant(1.0) if self.fused and not self.scale else None
        self.beta = self._add_parameter("beta") if self.center else None
        self._zero_beta = self._constant(0.0) if self.fused and not self.center else None
        self.moving_mean = self.add_statistic("moving_mean", self.moving_mean_initializer)
        self.moving_variance = self.add_statistic("moving_variance", self.moving_variance_initializer)
        self._renormalization = Renormalization(self) if self.renorm else None
        self.built = True

    def add_statistic(self, name: str, initializer: Any) -> Any:
        """Statistics are never partitioned, whatever the scope says."""
        partitioner = self._scope.partitioner if self._scope else None
        if partitioner:
            self._scope.set_partitioner(None)
        try:
            return self.add_weight(
                name,
                self._shape,
                self._weight_dtype,
                initializer,
                trainable=False,
                synchronization=tf.VariableSynchronization.ON_READ,
                aggregation=tf.VariableAggregation.MEAN,
                experimental_autocast=False,
            )
        finally:
            if partitioner:
                self._scope.set_partitioner(partitioner)

    def call(self, inputs: Any, training: Any = False) -> Any:
        training = backend.learning_phase() if training is None else training
        known = constant_value(training)
        training = training if known is None else bool(known)
        if self.fused:
            return self._call_fused(inputs, training)
        if self.virtual_batch_size is None:
            return self._call_unfused(inputs, training)
        sizes = inputs.shape.as_list()[1:]
        outputs = self._call_unfused(tf.reshape(inputs, [self.virtual_batch_size, -1] + sizes), training)
        return tf.reshape(outputs, [-1] + sizes)

    def compute_output_shape(self, input_shape: Any) -> Any:
        return input_shape

    def _settle_axes(self, shape: Any) -> List[Any]:
        if not shape.ndims:
            raise ValueError(f"Input has undefined rank: {shape}")
        sizes = shape.as_list()
        given = [self.axis] if isinstance(self.axis, int) else self.axis
        self.axis = [axis + len(sizes) if axis < 0 else axis for axis in given]
        if len(set(self.axis)) < len(self.axis) or not all(0 <= axis < len(sizes) for axis in self.axis):
            raise ValueError(f"Invalid axis {given} for an input of shape {shape}")
        if any(sizes[axis] is None for axis in self.axis):
            raise ValueError(f"The size along axis {given} has to be known, and the shape is {shape}")
        if self.virtual_batch_size is not None and (self.virtual_batch_size <= 0 or 0 in self.axis or self.adjustment):
            raise ValueError("virtual_batch_size must be positive, and goes with neither axis 0 nor an adjustment")
        return sizes

    def _add_parameter(self, name: str) -> Any:
        options = {kind: getattr(self, f"{name}_{kind}") for kind in ("initializer", "regularizer", "constraint")}
        return self.add_weight(
            name, self._shape, self._weight_dtype, trainable=True, experimental_autocast=False, **options
        )

    def _constant(self, value: float) -> Any:
        with tf.init_scope():
            return tf.constant(value, self._weight_dtype, self._shape)

    def _call_fused(self, inputs: Any, training: Any) -> Any:
        def normalize(**statistics: Any) -> Any:
            return tf.nn.fused_batch_norm(
                inputs,
                self.gamma if self.scale else self._unit_gamma,
                self.beta if self.center else self._zero_beta,
                epsilon=max(self.epsilon, _LEAST_FUSED_EPSILON),
                data_format=_FUSED_FORMATS[tuple(self.axis)],
                is_training=not statistics,
                **statistics,
            )

        outputs, mean, variance = smart_cond(
            training, normalize, lambda: normalize(mean=self.moving_mean, variance=self.moving_variance)
        )
        if training is not False:
            momentum = tf.convert_to_tensor(smart_cond(training, lambda: self.momentum, lambda: 1.0))
            self.add_update(lambda: move_towards(self.moving_mean, mean, momentum))
            self.add_update(lambda: move_towards(self.moving_variance, variance, momentum))
        return outputs

    def _call_unfused(self, inputs: Any, training: Any) -> Any:
        scale, offset = self._broadcast(self.gamma), self._broadcast(self.beta)
        mean, variance = self.moving_mean, self.moving_variance
        if training is not False:
            if self.adjustment:
                scale, offset = _preceded_by(training, self.adjustment(tf.shape(inputs)), scale, offset)
            moments = tf.nn.moments(tf.cast(inputs, self._weight_dtype), self._reduced_axes, keepdims=not self._is_flat)
            mean = smart_cond(training, lambda: moments[0], lambda: tf.convert_to_tensor(self.moving_mean))
            variance = smart_cond(training, lambda: moments[1], lambda: tf.convert_to_tensor(self.moving_variance))
            seen = [mean, variance]
            if self.virtual_batch_size is not None:
                seen = [tf.reduce_mean(each, axis=1, keepdims=True) for each in seen]
            if self._renormalization:
                correction, seen = self._renormalization.correct(seen[0], seen[1], training)
                scale, offset = _preceded_by(training, [self._broadcast(each) for each in correction], scale, offset)
            self._add_updates(training, *seen)
        mean, variance, offset, scale = (
            None if each is None else tf.cast(each, inputs.dtype) for each in (mean, variance, offset, scale)
        )
        mean, variance = self._broadcast(mean), self._broadcast(variance)
        outputs = tf.nn.batch_normalization(inputs, mean, variance, offset, scale, self.epsilon)
        outputs.set_shape(inputs.shape)
        return outputs

    def _add_updates(self, training: Any, mean: Any, variance: Any) -> None:
        def move_mean() -> Any:
            return move_towards(self.moving_mean, mean, self.momentum)

        def move_variance() -> Any:
            if self._renormalization:
                return self._renormalization.move_variance(variance)
            return move_towards(self.moving_variance, variance, self.momentum)

        self.add_update(lambda: smart_cond(training, move_mean, lambda: self.moving_mean))
        self.add_update(lambda: smart_cond(training, move_variance, lambda: self.moving_variance))

    def _broadcast(self, value: Any) -> Any:
        if value is None or not self._is_flat or self.axis[0] == len(self._broadcast_shape) - 1:
            return value
        return tf.reshape(value, self._broadcast_shape)


def _preceded_by(training: Any, first: Any, scale: Any, offset: Any) -> Tuple[Any, Any]:
    """One scale and offset that, in training, apply the pair `first` and then the given ones."""
    factor = smart_cond(training, lambda: first[0], lambda: tf.ones_like(first[0]))
    shift = smart_cond(training, lambda: first[1], lambda: tf.zeros_like(first[1]))
    if scale is not None:
        factor, shift = factor * scale, shift * scale
    return factor, shift if offset is None else shift + offset


def batch_normalization(
    inputs: Any,
    axis: Any = -1,
    momentum: Any = 0.99,
    epsilon: Any = 1e-3,
    center: bool = True,
    scale: bool = True,
    beta_initializer: Any = _ZEROS,
    gamma_initializer: Any = _ONES,
    moving_mean_initializer: Any = _ZEROS,
    moving_variance_initializer: Any = _ONES,
    beta_regularizer: Any = None,
    gamma_regularizer: Any = None,
    beta_constraint: Any = None,
    gamma_constraint: Any = None,
    training: Any = False,
    trainable: bool = True,
    name: Any = None,
    reuse: Any = None,
    renorm: bool = False,
    renorm_clipping: Optional[Dict[str, Any]] = None,
    renorm_momentum: Any = 0.99,
    fused: Optional[bool] = None,
    virtual_batch_size: Optional[int] = None,
    adjustment: Any = None,
) -> Any:
    options = {key: value for key, value in locals().items() if key not in ("inputs", "training", "reuse")}
    return BatchNormalization(_scope=name, _reuse=reuse, **options)(inputs, training=training)
