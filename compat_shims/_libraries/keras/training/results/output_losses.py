"""What a model with several outputs reports for each of them."""

import threading
from functools import partial
from typing import Any

import keras

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.compiling import output_names
from compat_shims._libraries.keras.shared.one_layer import around, outside_tracing
from compat_shims._libraries.keras.shared.training_era import era_of, is_standalone
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims._libraries.keras.training.results.shared_output_names import log_last_under_shared_name
from compat_shims.toolkit import Call, is_running

_batch = threading.local()


def weigh_by_batch(call: Call) -> None:
    """For a model that has just been compiled. Keras 3 knows a batch's size only if all batches have the same."""
    loss = internals.compile_loss(call.instance)
    if loss is not None:
        override(loss, "build", partial(_build, call, loss))
        override(loss, "call", partial(_call, loss))
    if is_running("keras", "<3.2"):
        around(call.instance, "compute_loss", _keep_batch_size)
        tracker = internals.loss_tracker(call.instance)
        override(tracker, "update_state", partial(_update_total, call, tracker))


def _keep_batch_size(compute_loss: Any, x: Any = None, *args: Any, **kwargs: Any) -> Any:
    """The first releases of Keras 3 gave each batch the same weight in the total loss too."""
    _batch.inputs = x
    return compute_loss(x, *args, **kwargs)


def _update_total(call: Call, tracker: Any, values: Any, sample_weight: Any = None) -> Any:
    inputs = vars(_batch).pop("inputs", None)
    if sample_weight is None and inputs is not None:
        call.note("Averaging the loss by the batches' sizes.", because=era_of(call).because())
        sample_weight = keras.ops.shape(keras.tree.flatten(inputs)[0])[0]
    return type(tracker).update_state(tracker, values, sample_weight)


def _call(loss: Any, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
    _batch.outputs = y_pred
    try:
        return type(loss).call(loss, y_true, y_pred, sample_weight)
    finally:
        _batch.outputs = None


def _build(call: Call, loss: Any, y_true: Any, y_pred: Any) -> None:
    type(loss).build(loss, y_true, y_pred)
    if is_running("keras", "<3.7"):
        _record_each(call, loss)
    else:
        for mean in loss.metrics:
            override(mean, "update_state", partial(_update, call, mean))
    if is_standalone(era_of(call)) and era_of(call).precedes("2.4"):
        log_last_under_shared_name(call.instance, {mean.name: mean for mean in getattr(loss, "metrics", ())})


def _record_each(call: Call, loss: Any) -> None:
    """The first releases of Keras 3 kept only the sum. Keras 3.5 and 3.6 record an output's loss times its weight."""
    if len(loss.flat_losses) < 2:
        return
    scored = [index for index, function in enumerate(loss.flat_losses) if function is not None]
    if is_running("keras", "<3.5"):
        named = (name for index, name in enumerate(output_names(call.instance)) if index in scored)
        with outside_tracing():
            loss.metrics = [keras.metrics.Mean(name=name + "_loss") for name in named]
    for index, mean in zip(scored, loss.metrics):
        loss.flat_losses[index] = partial(_recorded, call, loss.flat_losses[index], mean)
        override(mean, "update_state", lambda *args, **kwargs: None)


def _recorded(call: Call, function: Any, mean: Any, *args: Any) -> Any:
    value = function(*args)
    _update(call, mean, value)
    return value


def _update(call: Call, mean: Any, values: Any, sample_weight: Any = None) -> Any:
    outputs = keras.tree.flatten(getattr(_batch, "outputs", None))
    first = next((each for each in outputs if each is not None and len(each.shape)), None)
    if sample_weight is None and first is not None:
        call.note("Averaging each output's loss by the batches' sizes.", because=era_of(call).because())
        sample_weight = keras.ops.shape(first)[0]
    return type(mean).update_state(mean, values, sample_weight)
