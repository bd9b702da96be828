"""The callbacks that report on training: TensorBoard, the loggers and LambdaCallback."""

from typing import Any, Dict, Optional

import keras

from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call, is_running, name_positionals

_TENSORBOARD = (
    *("log_dir", "histogram_freq", "batch_size", "write_graph", "write_grads", "write_images", "embeddings_freq"),
    *("embeddings_layer_names", "embeddings_metadata", "embeddings_data", "update_freq"),
)
_LAMBDA = ("on_epoch_begin", "on_epoch_end", "on_batch_begin", "on_batch_end", "on_train_begin", "on_train_end")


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
        # For these, standalone Keras logged the last batch's value as the epoch's.
        self.last_values = self.stateful_metrics if age.current().is_standalone_before("2.4") else set()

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
                if name in self.last_values:
                    logs[name] = total
