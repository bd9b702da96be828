"""`lr` and `decay` as attributes of a Keras 3 optimizer."""

import sys
from typing import Any

import keras
from keras import ops

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import outside_tracing
from compat_shims._libraries.keras.shared.user_objects import is_users, override
from compat_shims.toolkit import Change, deliberate, run_steps

_PASSING_ON = ("compat_shims", "keras", "tensorflow", "wrapt")


def _set_lr(optimizer: Any, value: Any) -> None:
    frame: Any = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in _PASSING_ON:
        frame = frame.f_back
    is_exposed = "lr" in vars(optimizer)
    override(optimizer, "lr", value)
    # A subclass may be keeping something of its own under this name.
    if not (is_users(optimizer) and frame.f_locals.get("self") is optimizer):
        run_steps("keras.lr_assignment", optimizer, is_exposed)


def assign_lr(change: Change, optimizer: Any, is_exposed: bool) -> None:
    """Move what has just been assigned to where Keras reads it."""
    value = vars(optimizer).pop("lr")
    change.note("Assigning to optimizer.learning_rate.")
    try:
        optimizer.learning_rate = value
    except Exception as error:
        # Keras refuses the value, which the program has to hear.
        deliberate(error)
        raise
    finally:
        if is_exposed:
            expose_lr(change, optimizer)


def expose_lr(change: Change, optimizer: Any) -> None:
    """Old callbacks ask with hasattr before they use it. A schedule is given as it is, not as its current value."""
    rate = internals.learning_rate.get(optimizer)
    if rate is not None:
        vars(optimizer).setdefault("lr", rate if callable(rate) else optimizer.learning_rate)


def _now(variable: Any) -> float:
    """An optimizer's own rule asks while its step is being traced."""
    with outside_tracing():
        return float(variable.numpy())


lr = property(lambda self: self.learning_rate, _set_lr)
initial_decay = property(lambda self: _now(self.decay) if "decay" in vars(self) else 0.0)
decay = property(lambda self: set_decay(self, 0.0))


def set_decay(optimizer: Any, value: float) -> Any:
    with outside_tracing():
        override(optimizer, "decay", keras.Variable(float(value), dtype="float32", trainable=False, name="decay"))
    return optimizer.decay


def decayed_lr(self: Any, var_dtype: Any = "float32") -> Any:
    rate = ops.cast(self.learning_rate, var_dtype)
    if "decay" not in vars(self):
        return rate
    return rate / (1 + ops.cast(self.decay, var_dtype) * ops.cast(self.iterations, var_dtype))
