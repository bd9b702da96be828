"""ModelCheckpoint's `period`, and file names with any ending."""

import os
from typing import Any

from compat_shims._libraries.keras.shared.training_era import predates_standalone
from compat_shims.toolkit import Call, name_positionals, refusal

_CHECKPOINT = ("filepath", "monitor", "verbose", "save_best_only", "save_weights_only", "mode")


def model_checkpoint(call: Call) -> Any:
    kwargs = call.kwargs
    is_period = len(call.args) > 6 and isinstance(call.args[6], int)
    is_period = is_period and predates_standalone(call.era(), "2.4", "ModelCheckpoint's seventh argument")
    options = ("options",) if len(call.args) > 8 else ()
    name_positionals(call, (*_CHECKPOINT, "period" if is_period else "save_freq", *options, "initial_value_threshold"))
    for name in ("options", "load_weights_on_restart"):
        if kwargs.pop(name, None):
            raise refusal(call, f"cannot honour {name}= on Keras 3. To resume training, use BackupAndRestore")
    period = kwargs.pop("period", None)
    if period is not None:
        call.note("Saving every period= epochs.")
        call.instance.period, call.instance.epochs_since_last_save = period, 0
    path: Any = kwargs.get("filepath")
    path = os.fspath(path) if isinstance(path, os.PathLike) else path
    try:
        return call.proceed()
    except ValueError as error:
        if "must end in" not in str(error):
            raise
    call.note("Saving under the file name as it is written.")
    kwargs["filepath"] = path + (".weights.h5" if kwargs.get("save_weights_only") else ".keras")
    call.proceed()
    call.instance.filepath = path
    return None


def every_period(call: Call) -> Any:
    checkpoint = call.instance
    if "epochs_since_last_save" in vars(checkpoint) and checkpoint.save_freq == "epoch":
        checkpoint.epochs_since_last_save += 1
        if checkpoint.epochs_since_last_save < checkpoint.period:
            return None
        checkpoint.epochs_since_last_save = 0
    return call.proceed()
