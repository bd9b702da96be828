"""Keras 3's optimizers as the Keras 2 ones that Estimator can drive."""

import inspect
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.eager import context

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.tensorflow_estimator.newer_tensorflow import keras_2_view
from compat_shims.toolkit import Call, deliberate

_CLIPPING = ("clipnorm", "clipvalue", "global_clipnorm", "decay")
# Keras 3 reports this even while use_ema is off.
_IDLE = ("ema_momentum", "name")
_OLD_NAMES = {"SGD", "Adadelta", "Adagrad", "Adam", "Adamax", "Ftrl", "Nadam", "RMSprop"}


def for_canned_estimator(call: Call) -> Any:
    given, *rest = call.args
    if callable(given):
        given = _made_by(given)
    call.args = (_converted(given, call), *rest)
    return call.proceed()


def for_head(call: Call) -> Any:
    given = call.kwargs.get("optimizer")
    if _is_keras_3(given):
        call.kwargs["optimizer"] = optimizer = _converted(given, call)
        optimizer.iterations = tf.train.get_or_create_global_step()
    return call.proceed()


def _made_by(factory: Any) -> Any:
    """Keras 3 can report an optimizer's settings only if it was made eagerly; any other belongs in the graph."""
    if keras_2_view.is_needed():
        with context.eager_mode():
            try:
                optimizer = factory()
            except Exception:
                return factory
        if _is_keras_3(optimizer):
            return optimizer
    return factory


def _is_keras_3(optimizer: Any) -> bool:
    return any(cls.__module__.startswith("keras.src.optimizers") for cls in type(optimizer).__mro__)


def _converted(optimizer: Any, call: Call) -> Any:
    if not _is_keras_3(optimizer):
        return optimizer
    own = next(cls for cls in type(optimizer).__mro__ if not cls.__module__.startswith("compat_shims."))
    kind = own.__name__
    if kind not in _OLD_NAMES or not own.__module__.startswith("keras."):
        raise deliberate(ValueError(f"compat_shims: Estimator needs a Keras 2 optimizer, and {kind} has no such twin"))
    twin = getattr(keras_2_view.tensorflow_view().keras.optimizers.legacy, kind)
    with context.eager_mode():
        settings = {key: value for key, value in optimizer.get_config().items() if key not in _IDLE}
    accepted = {*inspect.signature(twin.__init__).parameters, *_CLIPPING}
    lost = [key for key, value in settings.items() if value and key not in accepted]
    if lost:
        raise deliberate(ValueError(f"compat_shims: Estimator needs Keras 2's {kind}, which has no {', '.join(lost)}"))
    schedule = internals.learning_rate(optimizer)
    if callable(schedule):
        settings["learning_rate"] = lambda: schedule(tf.train.get_or_create_global_step())
    call.note(f"Using Keras 2's {kind} with the same settings.")
    return twin(**{key: value for key, value in settings.items() if key in accepted and value is not None})
