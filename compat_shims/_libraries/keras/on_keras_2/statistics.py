"""Batch statistics in training, and the frozen models that held them still."""

import threading
from typing import Any

import keras
import tensorflow as tf

from compat_shims._libraries.keras.shared import age, internals
from compat_shims.toolkit import Call, Change, name_positionals

_MOVING = "BatchNormalization's moving statistics"
_FROZEN = "Which statistics a frozen BatchNormalization uses in training"
_calling = threading.local()


def normalize(call: Call) -> Any:
    layer, made = call.instance, age.of(call.instance)
    name_positionals(call, ("inputs", "training", "mask"))
    training = call.kwargs.get("training")
    is_plain = not (layer.renorm or layer.adjustment or layer.virtual_batch_size) and len(layer.axis) == 1
    # In graph mode the layer is TensorFlow 1's own, and the phase may be a tensor.
    if made is None or not is_plain or tf.is_tensor(training) or not training:
        return call.proceed()
    if call.kwargs.get("mask") is not None and made.precedes("2.12", "BatchNormalization under a mask"):
        call.note("Masked steps count in the batch's statistics.", because=made.because())
        call.kwargs["mask"] = None
    if not made.is_standalone_before("2.4", _MOVING) and (layer.trainable or not made.is_before("2.3", _FROZEN)):
        return call.proceed()
    return _with_batch_statistics(call, made, tf.cast(call.kwargs["inputs"], layer.dtype))


def _with_batch_statistics(call: Call, made: age.CodeAge, x: Any) -> Any:
    layer, rank = call.instance, len(x.shape)
    axis = layer.axis[0] % rank
    mean, variance = tf.nn.moments(x, [each for each in range(rank) if each != axis])
    if not layer.trainable:
        call.note("A frozen layer still uses the batch's statistics in training.", because=made.because())
    elif not getattr(_calling, "frozen_models", 0):
        call.note("The moving statistics are updated as they were.", because=made.because())
        count = tf.cast(tf.size(x), x.dtype) / x.shape[axis]
        # Images went through TensorFlow's fused kernel, which returns the unbiased variance.
        estimate = variance * count / tf.maximum(count - 1, 1) if rank == 4 and axis in (1, 3) else variance
        is_debiased = made.is_standalone_before("2.3", "The start of a moving average")
        layer.add_update(lambda: _update(layer, mean, estimate * count / (count - 1 - layer.epsilon), is_debiased))
    shape = [-1 if each == axis else 1 for each in range(rank)]
    parts = [each if each is None else tf.reshape(each, shape) for each in (mean, variance, layer.beta, layer.gamma)]
    return tf.cast(tf.nn.batch_normalization(x, *parts, layer.epsilon), layer.compute_dtype)


def _update(layer: Any, mean: Any, variance: Any, is_debiased: bool) -> Any:
    """Until 2.3 the average was over the batches seen, and did not start from the initial zeros and ones."""
    rate = 1 - layer.momentum
    if is_debiased:
        if "_weight_seen" not in vars(layer):
            vars(layer)["_weight_seen"] = _Seen(mean.dtype)
        seen = layer._weight_seen.variable
        rate = rate / seen.assign(seen * layer.momentum + rate)
    pairs = ((layer.moving_mean, mean), (layer.moving_variance, variance))
    return tf.group([moving.assign_add((value - moving) * rate) for moving, value in pairs])


class _Seen:
    """Holds a variable out of Keras's sight, as it was in no saved file."""

    def __init__(self, dtype: Any) -> None:
        with tf.init_scope():
            self.variable = tf.Variable(0.0, trainable=False, dtype=dtype)


def keep_flag_to_model(change: Change) -> None:
    if "trainable" in vars(keras.Model):
        return
    inherited = keras.layers.Layer.trainable

    def assign(model: Any, value: Any) -> None:
        caller = age.current()
        if not caller.is_standalone_before("2.4"):
            return inherited.fset(model, value)
        if any(layer.trainable != value for layer in model.layers):
            change.note(because=caller.because())
        internals.trainable.set(model, value)
        change.wrap("keras.Model.__call__", _hold_statistics)

    change.set(keras.Model, "trainable", inherited.setter(assign))


def _hold_statistics(call: Call) -> Any:
    before = getattr(_calling, "frozen_models", 0)
    _calling.frozen_models = before + (not call.instance.trainable)
    try:
        return call.proceed()
    finally:
        _calling.frozen_models = before
