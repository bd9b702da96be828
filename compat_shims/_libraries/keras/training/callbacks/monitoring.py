"""The callbacks that steer training: which way a metric improves, when to stop, and at what rate to go on."""

from typing import Any

import keras

from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code, predates
from compat_shims.toolkit import Call


def guess_direction(call: Call) -> Any:
    try:
        return call.proceed()
    except ValueError:
        monitor = call.instance.monitor
    rises = "acc" in monitor or monitor.startswith("fmeasure")
    if monitor.endswith("auc") and isinstance(call.instance, keras.callbacks.EarlyStopping):
        rises = rises or not call.era().precedes("2.3")
    call.instance.mode = "max" if rises else "min"
    call.note(f"Watching {monitor!r} with mode={call.instance.mode!r}, as Keras 2 chose from its name.")
    return call.proceed()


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


def start_from_baseline(call: Call) -> None:
    stopper = call.instance
    if stopper.baseline is None or not predates(call.era(), "2.5", "What EarlyStopping's baseline= means"):
        return call.proceed()
    call.note(because=call.era().because())
    if stopper.best is None:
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
