"""The built-in callbacks, with their old arguments and behaviour."""

import os
from typing import Any, Dict, Optional

import keras

from compat_shims._libraries.keras.shared import training_era
from compat_shims.toolkit import Call, is_running, name_positionals, refusal

_CHECKPOINT = ("filepath", "monitor", "verbose", "save_best_only", "save_weights_only", "mode")
_TENSORBOARD = (
    *("log_dir", "histogram_freq", "batch_size", "write_graph", "write_grads", "write_images", "embeddings_freq"),
    *("embeddings_layer_names", "embeddings_metadata", "embeddings_data", "update_freq"),
)
_LAMBDA = ("on_epoch_begin", "on_epoch_end", "on_batch_begin", "on_batch_end", "on_train_begin", "on_train_end")


def model_checkpoint(call: Call) -> Any:
    kwargs = call.kwargs
    is_period = len(call.args) > 6 and isinstance(call.args[6], int)
    is_period = is_period and training_era.predates_standalone(call.era(), "2.4", "ModelCheckpoint's seventh argument")
    name_positionals(call, (*_CHECKPOINT, "period" if is_period else "save_freq", "initial_value_threshold"))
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


def guess_direction(call: Call) -> Any:
    try:
        return call.proceed()
    except ValueError:
        monitor = call.instance.monitor
    rises = "acc" in monitor or monitor.startswith("fmeasure")
    rises = rises or (monitor.endswith("auc") and isinstance(call.instance, keras.callbacks.EarlyStopping))
    call.instance.mode = "max" if rises else "min"
    call.note(f"Watching {monitor!r} with mode={call.instance.mode!r}, as Keras 2 chose from its name.")
    return call.proceed()


def restore_only_if_stopped(call: Call) -> Any:
    stopper = call.instance
    if stopper.best_weights is None or stopper.stopped_epoch or not training_era.compiled_by_old_code(stopper.model):
        return call.proceed()
    call.note("Training ran to its last epoch, so the model keeps its last weights.")
    best, stopper.best_weights = stopper.best_weights, None
    try:
        return call.proceed()
    finally:
        stopper.best_weights = best


def log_as_lr(call: Call) -> Any:
    result = call.proceed()
    logs = call.args[1] if len(call.args) > 1 else call.kwargs.get("logs")
    if logs and "learning_rate" in logs and training_era.compiled_by_old_code(call.instance.model):
        if not training_era.shows(call.era(), "reads", "learning_rate"):
            call.note("Logging the learning rate as 'lr'.")
            logs["lr"] = logs.pop("learning_rate")
    return result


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


def tensorboard(call: Call) -> Any:
    if len(call.args) > 2 and type(call.args[2]) is int and call.args[2] > 1:
        call.note("Reading the positional arguments in Keras 2.2's order.")
        name_positionals(call, _TENSORBOARD)
    if is_running("keras", ">=3"):
        if call.kwargs.pop("batch_size", None) is not None:
            call.note("Histograms no longer run the model, so batch_size= has nothing to size.")
        for name in ("write_grads", "embeddings_layer_names", "embeddings_data"):
            value = call.kwargs.pop(name, None)
            if value is not None and value is not False:
                lost = f"What {name}= asks for is not written; training is the same."
                call.note(lost, fidelity="approximate", loud=True)
    return call.proceed()


class _Writer:
    """Made on first use. What a subclass assigns takes its place."""

    def __get__(self, board: Any, cls: Any = None) -> Any:
        import tensorflow as tf

        if board is None:
            return self
        with tf.Graph().as_default():
            return vars(board).setdefault("writer", tf.compat.v1.summary.FileWriter(board.log_dir))


writer = _Writer()


def lambda_callback(call: Call) -> Any:
    if len(call.args) > 2 and call.era().precedes("3.0"):
        call.note("Reading the positional arguments in Keras 2's order, with the batch hooks third and fourth.")
        name_positionals(call, _LAMBDA)
        call.kwargs = {name: hook for name, hook in call.kwargs.items() if hook is not None}
    return call.proceed()


def progbar_logger(call: Call) -> Any:
    if call.args or call.kwargs:
        name_positionals(call, ("count_mode", "stateful_metrics"))
        call.kwargs.pop("count_mode", None)
        call.kwargs.pop("stateful_metrics", None)
        call.note("The bar counts steps, and shows each value as Keras reports it.")
    return call.proceed()


class BaseLogger(keras.callbacks.Callback):
    """Averages each batch's logs over the epoch, for those keys that the epoch's own logs lack."""

    def __init__(self, stateful_metrics: Any = None) -> None:
        super().__init__()
        self.stateful_metrics = set(stateful_metrics or ())

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self.seen = 0
        self.totals: Dict[str, float] = {}

    def on_batch_end(self, batch: int, logs: Optional[Dict[str, Any]] = None) -> None:
        values = {name: value for name, value in (logs or {}).items() if name not in ("batch", "size")}
        size = (logs or {}).get("size", 1)
        self.seen += size
        for name, value in values.items():
            self.totals[name] = value if name in self.stateful_metrics else self.totals.get(name, 0) + value * size

    def on_epoch_end(self, epoch: int, logs: Optional[Dict[str, Any]] = None) -> None:
        if logs is not None:
            for name, total in self.totals.items():
                logs.setdefault(name, total if name in self.stateful_metrics else total / self.seen)
