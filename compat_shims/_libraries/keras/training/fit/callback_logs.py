"""What `fit` gave custom callbacks up to Keras 2.3: validation arrays, more parameters, and each batch's own loss."""

from typing import Any, Dict, List

import keras
import numpy as np

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.training_era import end_of_old_fit, is_standalone, predates
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims._libraries.keras.training.callbacks.reporting import BaseLogger
from compat_shims._libraries.keras.training.results.compiled_results import built_names
from compat_shims.toolkit import Call, Era

_BATCH_HOOKS = ("on_batch_end", "on_train_batch_end")


def add_callbacks(call: Call, era: Era) -> None:
    given = call.kwargs.get("callbacks")
    if not given or isinstance(given, keras.callbacks.CallbackList):
        return
    callbacks = keras.tree.flatten(given)
    changed = end_of_old_fit(era)
    own = list(filter(_is_own, callbacks))
    if not own or era.follows(changed):
        return
    call.note("Giving custom callbacks the validation_data and params that they had.", because=era.because())
    for callback in own:
        _give_validation_data(call, callback)
    callbacks.insert(0, _Parameters(call.kwargs))
    if any(map(_reads_batches, own)) and predates(era, changed, "The loss in a batch's logs"):
        call.note("A batch's logs hold its own loss, and not the running mean.", because=era.because())
        per_batch = _PerBatch(all_metrics=era.precedes("2.3") and is_standalone(era))
        callbacks = [per_batch, *callbacks, keras.callbacks.LambdaCallback(on_train_batch_end=per_batch.restore)]
    call.kwargs["callbacks"] = callbacks


def _is_own(callback: Any) -> bool:
    return is_users(callback) or isinstance(callback, keras.callbacks.LambdaCallback) or _reads_batches(callback)


def _reads_batches(callback: Any) -> bool:
    if isinstance(callback, BaseLogger) and callback.last_values:
        return True
    return any(is_users(getattr(callback, hook, keras.Model)) for hook in _BATCH_HOOKS)


def _give_validation_data(call: Call, callback: Any) -> None:
    data, split = call.kwargs.get("validation_data"), call.kwargs.get("validation_split")
    if data is None and split:
        data = [call.kwargs.get("x"), call.kwargs.get("y")]
        data = keras.tree.map_structure(lambda array: array[int(len(array) * (1 - split)) :], data)
    is_ours = isinstance(vars(callback).get("validation_data"), (_Arrays, type(None)))
    if isinstance(data, (list, tuple)) and is_ours and len(data) > 1:
        targets = [np.asarray(each) for each in keras.tree.flatten(data[1])]
        columns = [each[:, None] if each.ndim == 1 else each for each in targets]
        weights = keras.tree.flatten(data[2:]) or [np.ones(len(each), "float32") for each in targets]
        vars(callback)["validation_data"] = _Arrays([*keras.tree.flatten(data[0]), *columns, *weights])


class _Arrays(List[Any]):
    """Tells the validation data of an earlier `fit` from what the user stored under that name."""


class _Parameters(keras.callbacks.Callback):
    """All callbacks share one dict of parameters, and this one gets it first."""

    def __init__(self, arguments: Dict[str, Any]) -> None:
        super().__init__()
        self.arguments = dict(arguments)

    def set_params(self, params: Dict[str, Any]) -> None:
        split = self.arguments.get("validation_split") or 0
        validates = bool(split) or self.arguments.get("validation_data") is not None
        names = list(self.model.metrics_names)
        params.update(do_validation=validates, metrics=names + ["val_" + name for name in names if validates])
        first = keras.tree.flatten(self.arguments.get("x"))[0]
        if hasattr(first, "shape"):
            params.update(samples=int(len(first) * (1 - split)), batch_size=self.arguments.get("batch_size") or 32)


class _PerBatch(keras.callbacks.Callback):
    """Empties the running means before each batch, and keeps their sums itself."""

    def __init__(self, all_metrics: bool) -> None:
        super().__init__()
        self.all_metrics = all_metrics

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self.sums: Dict[str, Any] = {}

    def _means(self) -> Dict[str, Any]:
        """By their keys in the logs. Keras makes all but the first in the first step."""
        model = self.model
        means = {"loss": internals.loss_tracker(model)}
        means.update((each.name, each) for each in getattr(internals.compile_loss(model), "metrics", ()))
        compiled = internals.compile_metrics(model)
        if self.all_metrics and compiled is not None and compiled.built:
            lists = filter(None, [*internals.flat_metrics(compiled), *internals.flat_weighted_metrics(compiled)])
            means.update(zip(built_names(compiled), (metric for each in lists for metric in each.metrics)))
        return {name: each for name, each in means.items() if isinstance(each, keras.metrics.Mean)}

    def on_train_batch_begin(self, batch: int, logs: Any = None) -> None:
        for mean in self._means().values():
            mean.reset_state()

    def on_train_batch_end(self, batch: int, logs: Dict[str, Any]) -> None:
        self.running = dict(logs)
        size = int(internals.loss_tracker(self.model).count.numpy())
        for name, mean in self._means().items():
            own = np.array([mean.total.numpy(), mean.count.numpy()], "float64")
            total, count = self.sums[name] = self.sums.get(name, 0) + own
            mean.total.assign(total)
            mean.count.assign(count)
            if count and name in logs:
                self.running[name] = float(total / count)
        logs.update(batch=batch, size=size)

    def restore(self, batch: int, logs: Dict[str, Any]) -> None:
        """The progress bar comes last, and wants the running means."""
        logs.clear()
        logs.update(self.running)
