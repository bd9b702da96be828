"""What `fit` gave custom callbacks up to Keras 2.3: validation arrays, more parameters, and each batch's own loss."""

from typing import Any, Callable, Dict, List

import keras
import numpy as np

from compat_shims._libraries.keras.shared.any_engine import tree
from compat_shims._libraries.keras.shared.training_era import end_of_old_fit, is_standalone, predates
from compat_shims._libraries.keras.shared.user_objects import is_kind, is_users
from compat_shims._libraries.keras.training.callbacks.reporting import BaseLogger
from compat_shims._libraries.keras.training.fit.array_steps import split
from compat_shims.toolkit import Call, Era

# Finds a model's running means by their keys in the logs: those of its losses, and of its metrics if asked.
Means = Callable[[Any, bool], Dict[str, Any]]
_BATCH_HOOKS = ("on_batch_end", "on_train_batch_end")


def add_callbacks(call: Call, era: Era, means: Means) -> None:
    given = call.kwargs.get("callbacks")
    if not given or isinstance(given, keras.callbacks.CallbackList):
        return
    callbacks = tree().flatten(given)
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
        per_batch = _PerBatch(means, all_metrics=era.precedes("2.3") and is_standalone(era))
        callbacks = [per_batch, *callbacks, _RunningMeans(per_batch)]
    call.kwargs["callbacks"] = callbacks


def _is_own(callback: Any) -> bool:
    return is_users(callback) or isinstance(callback, keras.callbacks.LambdaCallback) or _reads_batches(callback)


def _reads_batches(callback: Any) -> bool:
    if isinstance(callback, BaseLogger) and callback.last_values:
        return True
    return any(is_users(getattr(callback, hook, keras.Model)) for hook in _BATCH_HOOKS)


def _give_validation_data(call: Call, callback: Any) -> None:
    _, data = split(call.kwargs)
    is_ours = isinstance(vars(callback).get("validation_data"), (_Arrays, type(None)))
    if isinstance(data, (list, tuple)) and is_ours and len(data) > 1:
        targets = [np.asarray(each) for each in tree().flatten(data[1])]
        columns = [each[:, None] if each.ndim == 1 else each for each in targets]
        given = [each for each in tree().flatten(data[2:]) if each is not None]
        weights = given or [np.ones(len(each), "float32") for each in targets]
        vars(callback)["validation_data"] = _Arrays([*tree().flatten(data[0]), *columns, *weights])


class _Arrays(List[Any]):
    """Tells the validation data of an earlier `fit` from what the user stored under that name."""


class Helper(keras.callbacks.Callback):
    def __init__(self) -> None:
        super().__init__()
        # Keras 2.4 would otherwise hand it a copy of the logs.
        self._supports_tf_logs = True


class _Parameters(Helper):
    """All callbacks share one dict of parameters, and this one gets it first."""

    def __init__(self, arguments: Dict[str, Any]) -> None:
        super().__init__()
        self.arguments = dict(arguments)

    def set_params(self, params: Dict[str, Any]) -> None:
        share = self.arguments.get("validation_split") or 0
        params.update(do_validation=bool(share) or self.arguments.get("validation_data") is not None, metrics=[])
        list_metrics(params, self.model)
        first = tree().flatten(self.arguments.get("x"))[0]
        if len(getattr(first, "shape", ())) and first.shape[0]:
            params.update(samples=int(first.shape[0] * (1 - share)), batch_size=self.arguments.get("batch_size") or 32)


def list_metrics(params: Dict[str, Any], model: Any) -> None:
    names = list(model.metrics_names)
    params["metrics"][:] = names + ["val_" + name for name in names if params["do_validation"]]


class _PerBatch(Helper):
    """Empties the running means before each batch, and keeps their sums itself."""

    def __init__(self, means: Means, all_metrics: bool) -> None:
        super().__init__()
        self.means, self.all_metrics = means, all_metrics

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self.sums: Dict[str, Any] = {}
        self.averages: Dict[str, float] = {}

    def _means(self) -> Dict[str, Any]:
        found = self.means(self.model, self.all_metrics)
        return {name: each for name, each in found.items() if is_kind(each, "Mean")}

    def on_train_batch_begin(self, batch: int, logs: Any = None) -> None:
        for mean in self._means().values():
            mean.total.assign(0.0)
            mean.count.assign(0.0)

    def on_train_batch_end(self, batch: int, logs: Dict[str, Any]) -> None:
        means = self._means()
        size = int(means["loss"].count.numpy()) if "loss" in means else 1
        for name, mean in means.items():
            own = np.array([mean.total.numpy(), mean.count.numpy()], "float64")
            total, count = self.sums[name] = self.sums.get(name, 0) + own
            mean.total.assign(total)
            mean.count.assign(count)
            if count and name in logs:
                self.averages[name] = float(total / count)
        self.running = {**logs, **self.averages}
        logs.update(batch=batch, size=size)

    def on_epoch_end(self, epoch: int, logs: Dict[str, Any]) -> None:
        """Early releases of Keras 2 take an epoch's logs from its last step."""
        logs.update(self.averages)


class _RunningMeans(Helper):
    """The progress bar comes last, and wants the running means."""

    def __init__(self, per_batch: _PerBatch) -> None:
        super().__init__()
        self.per_batch = per_batch

    def on_train_batch_end(self, batch: int, logs: Dict[str, Any]) -> None:
        logs.clear()
        logs.update(self.per_batch.running)
