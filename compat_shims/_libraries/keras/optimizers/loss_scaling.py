"""LossScaleOptimizer in a custom loop. Keras 2's was given unscaled gradients, and Keras 3's unscales them itself."""

from functools import partial
from typing import Any, List

from compat_shims._libraries.keras.shared.user_objects import is_number, override
from compat_shims.shim import Adapt, Fallback
from compat_shims.toolkit import Call, refusal, require

_OPTIMIZER = "keras.optimizers.LossScaleOptimizer"
_FIX = "call scale_loss(), and pass the scaled gradients to apply_gradients()"
_NEVER = 2**31 - 1


def construct(call: Call) -> Any:
    kwargs = call.kwargs
    if len(call.args) > 1 and isinstance(call.args[1], (bool, str)):
        first = "dynamic" if isinstance(call.args[1], bool) else "loss_scale"
        kwargs.update(zip((first, "initial_scale", "dynamic_growth_steps"), call.args[1:]))
        call.args = call.args[:1]
    if "loss_scale" not in kwargs and "dynamic" not in kwargs:
        return call.proceed()
    scale, is_dynamic = kwargs.pop("loss_scale", "dynamic"), kwargs.pop("dynamic", True)
    if is_number(scale):
        kwargs["initial_scale"], is_dynamic = scale, False
    elif scale != "dynamic":
        raise refusal(call, 'takes a number or "dynamic" as loss_scale=')
    if is_dynamic:
        call.note("The scale is dynamic by default.")
    else:
        kwargs["dynamic_growth_steps"] = _NEVER
        call.note("The scale never grows, but an overflow skips the step and halves it.", fidelity="approximate")
    call.kwargs = {name: value for name, value in kwargs.items() if value is not None}
    return call.proceed()


def _scale(optimizer: Any) -> Any:
    return optimizer.dynamic_scale if optimizer.built else optimizer.initial_scale


loss_scale = property(lambda self: require("tensorflow").cast(_scale(self), "float32"))


def get_scaled_loss(self: Any, loss: Any) -> Any:
    if callable(loss):
        return lambda: get_scaled_loss(self, loss())
    override(self, "apply", partial(_apply_unscaled, self))
    override(self, "scale_loss", partial(_scale_for_keras_3, self))
    return _times(loss, _scale(self))


def get_unscaled_gradients(self: Any, grads: Any) -> List[Any]:
    return [_times(gradient, 1 / _scale(self)) for gradient in grads]


def _apply_unscaled(optimizer: Any, grads: Any, trainable_variables: Any = None) -> Any:
    return type(optimizer).apply(optimizer, [_times(each, _scale(optimizer)) for each in grads], trainable_variables)


def _scale_for_keras_3(optimizer: Any, loss: Any) -> Any:
    """`fit` calls this, and then passes scaled gradients."""
    vars(optimizer).pop("apply", None)
    return type(optimizer).scale_loss(optimizer, loss)


def _times(value: Any, factor: Any) -> Any:
    tf = require("tensorflow")
    if isinstance(value, tf.IndexedSlices):
        return tf.IndexedSlices(_times(value.values, factor), value.indices, value.dense_shape)
    return None if value is None else value * tf.cast(factor, value.dtype)


SHIMS = [
    Adapt(
        _OPTIMIZER,
        construct,
        changed="3.0",
        reason="The loss scale is now always dynamic.",
        fix="remove loss_scale= and dynamic=",
        keywords=("loss_scale", "dynamic"),
        symptom="LossScaleOptimizer does not support arguments",
    ),
    *(
        Fallback(f"{_OPTIMIZER}.{method.__name__}", method, removed="3.0", fix=_FIX)
        for method in (get_scaled_loss, get_unscaled_gradients)
    ),
    Fallback(_OPTIMIZER + ".loss_scale", loss_scale, removed="3.0", fix="read dynamic_scale", dates_code=False),
]
