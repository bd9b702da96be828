"""How Keras 2's BatchNormalization behaved in training."""

import sys
import traceback
from functools import partial
from typing import Any, Dict, Tuple

import keras
from keras import ops

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.age import of as age_of
from compat_shims._libraries.keras.shared.one_layer import around, outside_tracing, passed_on
from compat_shims.toolkit import Call, Change

_MOVING = "BatchNormalization's moving statistics"
_FROZEN = "Which statistics a frozen BatchNormalization uses in training"


def restore(change: Change, layer: Any, age: CodeAge) -> None:
    if _has_built_in_call(layer):
        if age.is_old:
            around(layer, "call", partial(_call, change, layer, age))
        else:
            # It keeps today's meaning, and is warned of that.
            age.is_standalone_before("2.4", _MOVING)
    elif isinstance(layer, keras.layers.BatchNormalization) and age.is_old:
        change.wrap("keras.layers.BatchNormalization.call", partial(_call_of_base_class, change))
    elif type(layer).call is keras.layers.TimeDistributed.call and age.is_old:
        around(layer, "call", partial(_all_steps_at_once, change, layer))


def _has_built_in_call(layer: Any) -> bool:
    owner = next(cls for cls in type(layer).__mro__ if "call" in vars(cls))
    return owner is keras.layers.BatchNormalization


def _call_of_base_class(change: Change, call: Call) -> Any:
    """For `super().call(...)`."""
    layer, made = call.instance, age_of(call.instance)
    if made is None or _has_built_in_call(layer):
        return call.proceed()

    def original(*args: Any, **kwargs: Any) -> Any:
        call.args, call.kwargs = args, kwargs
        return call.proceed()

    with passed_on():
        return _call(change, layer, made, original, *call.args, **call.kwargs)


def _call(
    change: Change, layer: Any, age: CodeAge, original: Any, inputs: Any, training: Any = None, mask: Any = None
) -> Any:
    if not training or getattr(layer, "renorm", False):
        return original(inputs, training=training, mask=mask)
    if mask is not None and age.precedes("2.12", "BatchNormalization under a mask"):
        change.note("Masked steps count in the batch's statistics.", because=age.because())
        mask = None
    is_standalone = age.is_standalone_before("2.4", _MOVING)
    # Images went through TensorFlow's fused kernel, which returns the unbiased variance.
    is_fused = len(inputs.shape) == 4 and layer.axis % 4 in (1, 3)
    if not is_standalone and not (is_fused if layer.trainable else age.is_before("2.3", _FROZEN)):
        return original(inputs, training=training, mask=mask)
    x = ops.cast(inputs, layer.variable_dtype)
    mean, variance = internals.moments(layer)(x, None)
    if layer.trainable:
        change.note("The moving statistics are updated as they were.", because=age.because())
        count = ops.cast(ops.size(x), x.dtype) / mean.shape[0]
        estimate = variance * count / ops.maximum(count - 1, 1) if is_fused else variance
        estimate = estimate * count / (count - 1 - layer.epsilon) if is_standalone else estimate
        is_debiased = is_standalone and age.is_standalone_before("2.3", "The start of a moving average")
        is_debiased = is_debiased and keras.backend.backend() == "tensorflow"
        (_update_without_bias if is_debiased else _update)(layer, mean, estimate)
    else:
        change.note("A frozen layer still uses the batch's statistics in training.", because=age.because())
    outputs = ops.batch_normalization(x, mean, variance, layer.axis, layer.beta, layer.gamma, layer.epsilon)
    return ops.cast(outputs, layer.compute_dtype)


def _update(layer: Any, mean: Any, variance: Any) -> None:
    for moving, value in ((layer.moving_mean, mean), (layer.moving_variance, variance)):
        moving.assign(moving * layer.momentum + value * (1 - layer.momentum))


def _update_without_bias(layer: Any, mean: Any, variance: Any) -> None:
    """Until 2.3 the average was over the batches seen, and did not start from the initial zeros and ones."""
    import tensorflow as tf
    from keras.src.backend.common.stateless_scope import in_stateless_scope

    if in_stateless_scope():
        return
    places, place = vars(layer).setdefault("compat_shims_sums", {}), _place_in_graph()
    if place not in places:
        with outside_tracing():
            # No weights of the layer's, as they were in no saved file.
            zeros = tf.zeros(layer.moving_mean.shape, mean.dtype)
            places[place] = [tf.Variable(start, trainable=False) for start in (zeros, zeros, zeros)]
    *sums, seen = (
        total.assign(total * layer.momentum + value * (1 - layer.momentum))
        for total, value in zip(places[place], (mean, variance, 1))
    )
    for moving, total in zip((layer.moving_mean, layer.moving_variance), sums):
        moving.assign(total / seen)


def _place_in_graph() -> Tuple[int, ...]:
    """Each use of a layer, as in the two models of a GAN, kept its own average and wrote it over the other's."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    return tuple(id(frame.f_locals["node"]) for frame in frames if frame.f_code.co_name == "_run_through_graph")


def _all_steps_at_once(
    change: Change, layer: Any, original: Any, inputs: Any, training: Any = None, mask: Any = None
) -> Any:
    """Keras 3 calls the inner layer once for each step, which gives batch statistics and penalties another meaning."""
    inner = internals.all_layers(layer.layer)
    if any(isinstance(each, keras.layers.BatchNormalization) for each in inner):
        change.note("TimeDistributed takes batch statistics over all steps at once.")
    elif layer.layer.activity_regularizer is not None:
        change.note("TimeDistributed applies its layer's activity_regularizer.")
    else:
        return original(inputs, training=training, mask=mask)
    shape = ops.shape(inputs)
    keywords: Dict[str, Any] = {"training": training} if internals.call_has_training_arg(layer.layer) else {}
    is_per_step = isinstance(layer.layer, keras.layers.BatchNormalization)
    if (
        mask is not None
        and (is_per_step or len(mask.shape) > 2)
        and "mask" in internals.call_signature(layer.layer).parameters
    ):
        keywords["mask"] = ops.reshape(mask, (-1, *ops.shape(mask)[2:]))
    outputs = layer.layer(ops.reshape(inputs, (-1, *shape[2:])), **keywords)
    return ops.reshape(outputs, (-1, shape[1], *ops.shape(outputs)[1:]))
