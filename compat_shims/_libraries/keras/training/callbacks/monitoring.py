"""The callbacks that steer training: which way a metric improves, when to stop, and at what rate to go on."""

from typing import Any

import keras
import numpy as np

from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code, predates
from compat_shims.toolkit import Call, argument, is_running, warn

_BETTER = {"min": "lower", "max": "higher"}


def guess_direction(call: Call) -> Any:
    """Old code gets Keras 2's guess from the name. Other code gets it only where Keras 3 has no answer."""
    callback = call.instance
    if callback.mode != "auto":
        return call.proceed()
    min_delta = getattr(callback, "min_delta", 0)
    try:
        call.proceed()
    except ValueError:
        todays = None
    else:
        todays = "max" if callback.monitor_op(1, 0) else "min"
        if not compiled_by_old_code(callback.model) or not call.era().precedes("3.0"):
            return None
    guessed = "max" if _rises(call) else "min"
    if guessed == todays:
        return None
    call.note(f"Watching {callback.monitor!r} with mode={guessed!r}, as Keras 2 chose from its name.")
    if todays:
        _warn_of_guess(callback, guessed, todays)
    callback.mode, callback.min_delta = guessed, min_delta
    return call.proceed()


def guess_direction_on_keras_2(call: Call) -> None:
    """EarlyStopping makes its guess as it is constructed."""
    call.proceed()
    stopper = call.instance
    if argument(call, 4, "mode") in _BETTER or _rises(call) == stopper.monitor_op(1, 0):
        return
    guessed = "max" if _rises(call) else "min"
    call.note(f"Watching {stopper.monitor!r} with mode={guessed!r}, as Keras 2 chose from its name.")
    if guessed == "min":
        _warn_of_guess(stopper, guessed, "max")
    stopper.monitor_op = np.greater if guessed == "max" else np.less
    stopper.min_delta = -stopper.min_delta


def _warn_of_guess(callback: Any, guessed: str, right: str) -> None:
    warn(
        "monitor",
        f"Keras 2 took a {_BETTER[guessed]} {callback.monitor!r} for better, so {type(callback).__name__} does "
        f"the same here, although a {_BETTER[right]} one is. Pass mode={right!r}.",
    )


def _rises(call: Call) -> bool:
    monitor = call.instance.monitor
    if not isinstance(call.instance, keras.callbacks.EarlyStopping):
        is_checkpoint = isinstance(call.instance, keras.callbacks.ModelCheckpoint)
        return "acc" in monitor or (is_checkpoint and monitor.startswith("fmeasure"))
    earlier, later = "acc" in monitor, monitor.endswith(("acc", "accuracy", "auc"))
    if earlier != later and predates(call.era(), "2.7", f"Whether EarlyStopping wants {monitor!r} to rise"):
        return earlier
    return later


def restore_only_if_stopped(call: Call) -> Any:
    stopper = call.instance
    if stopper.best_weights is None or stopper.stopped_epoch or not compiled_by_old_code(stopper.model):
        return call.proceed()
    call.note("Training ran to its last epoch, so the model keeps its last weights.")
    best, stopper.best_weights = stopper.best_weights, None
    try:
        return call.proceed()
    finally:
        stopper.best_weights = best


def count_patience(call: Call) -> None:
    stopper = call.instance
    if stopper.patience == 0 and is_running("keras", "<2.12") and call.era().precedes("2.5"):
        call.note("With no patience, this Keras would stop even after an improvement.", because=call.era().because())
        stopper.patience = 1
    if stopper.baseline is None or not predates(call.era(), "2.5", "What EarlyStopping's baseline= means"):
        return call.proceed()
    call.note(because=call.era().because())
    if stopper.best is None or np.isinf(stopper.best):
        stopper.best = stopper.baseline
    call.proceed()
    if stopper.wait >= max(stopper.patience, 1):
        stopper.model.stop_training = True


def schedule_may_return_tensor(call: Call) -> Any:
    schedule = call.instance.schedule

    def as_float(*args: Any) -> Any:
        rate = schedule(*args)
        if keras.ops.is_tensor(rate):
            call.note("Reading the tensor that the schedule returns as a float.")
            return float(keras.ops.convert_to_numpy(rate))
        return rate

    call.instance.schedule = as_float
    try:
        return call.proceed()
    finally:
        call.instance.schedule = schedule
