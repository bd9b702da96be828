"""Users' schedules that compute with the step as a float, as optimizers gave it before Keras 2.11."""

from typing import Any

from compat_shims._fallbacks.keras_training.arguments import is_users
from compat_shims.toolkit import Change, require, resolve


def allow_float_steps(change: Change) -> None:
    """The integer is tried first, so a schedule that works today computes what it does today."""
    optimizer_class = resolve("keras.optimizers.Optimizer")
    real = optimizer_class._get_current_learning_rate

    def _get_current_learning_rate(optimizer: Any) -> Any:
        try:
            return real(optimizer)
        except Exception:
            if not _is_users_schedule(optimizer._learning_rate):
                raise
        rate = optimizer._learning_rate(resolve("keras.ops.cast")(optimizer._iterations, "float32"))
        change.note()
        return rate

    if real.__module__ != __name__:
        change.set(optimizer_class, "_get_current_learning_rate", _get_current_learning_rate)


def needs_float_steps(rate: Any) -> bool:
    """For Keras 2.11 to 2.15, whose optimizers call the schedule as they are made."""
    return _is_users_schedule(rate) and not _takes(rate, "int64") and _takes(rate, "float32")


def _takes(schedule: Any, dtype: str) -> bool:
    try:
        schedule(require("tensorflow").zeros((), dtype))
    except Exception:
        return False
    return True


def _is_users_schedule(rate: Any) -> bool:
    return is_users(type(rate)) and any(base.__name__ == "LearningRateSchedule" for base in type(rate).__mro__)
