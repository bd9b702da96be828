"""What a model with several outputs reports for each of them."""

import threading
from functools import partial
from typing import Any, Dict, List

import keras

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.compiling import output_names
from compat_shims._libraries.keras.shared.one_layer import around, outside_tracing
from compat_shims._libraries.keras.shared.training_era import era_of, is_standalone
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Call, Change, is_running

_batch = threading.local()


def name_apart(change: Change, call: Call) -> None:
    """Outputs of one layer or nested model have one name in Keras 3, and so share a log key and their metrics."""
    model, era = call.instance, era_of(call)
    given = vars(model).get("_layer_output_names") or output_names(model)
    if len(set(given)) == len(given):
        return
    change.note(because=era.because())
    names: List[str] = []
    for name in given:
        numbered = (f"{name}_{number}" for number in range(1, len(given) + 1))
        names.append(next(each for each in numbered if each not in given + names) if name in names else name)
    override(model, "_layer_output_names", given)
    override(model, "output_names", names)
    if not is_standalone(era) or era.follows("2.4"):
        return
    # Standalone Keras kept the one name, so that a key stood for all of those outputs.
    for argument in ("loss", "loss_weights", "metrics", "weighted_metrics"):
        by_name = call.kwargs.get(argument)
        if isinstance(by_name, dict) and set(by_name) <= set(given):
            copy = _copies if "metrics" in argument else lambda value: value
            call.kwargs[argument] = {
                new: by_name[old] if new == old else copy(by_name[old])
                for new, old in zip(names, given)
                if old in by_name
            }


def _copies(metrics: Any) -> Any:
    return keras.tree.map_structure(
        lambda each: type(each).from_config(each.get_config()) if hasattr(each, "update_state") else each, metrics
    )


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
    if is_running("keras", "<3.7") and len(loss.flat_losses) > 1:
        if is_running("keras", "<3.5"):
            _record_each(loss, output_names(call.instance))
        else:
            loss.flat_losses = [each and partial(_kept_unweighted, each) for each in loss.flat_losses]
    means = getattr(loss, "metrics", ())
    for mean in means:
        override(mean, "update_state", partial(_update, call, mean))
    if is_standalone(era_of(call)) and era_of(call).precedes("2.4"):
        _log_last_under_shared_name(call.instance, {mean.name: mean for mean in means})


def _record_each(loss: Any, names: List[str]) -> None:
    """The first releases of Keras 3 kept only the sum."""
    loss.metrics = []
    for index, (name, function) in enumerate(zip(names, loss.flat_losses)):
        if function is not None:
            with outside_tracing():
                loss.metrics.append(keras.metrics.Mean(name=name + "_loss"))
            loss.flat_losses[index] = partial(_recorded, function, loss.metrics[-1])


def _recorded(function: Any, mean: Any, *args: Any) -> Any:
    value = function(*args)
    mean.update_state(value)
    return value


def _kept_unweighted(function: Any, *args: Any) -> Any:
    """Keras 3.5 and 3.6 go on to record an output's loss times its weight."""
    _batch.unweighted = function(*args)
    return _batch.unweighted


def _log_last_under_shared_name(model: Any, means: Dict[str, Any]) -> None:
    last = dict(zip(vars(model).get("_layer_output_names", ()), output_names(model)))
    for first, other in ((means.get(old + "_loss"), means.get(new + "_loss")) for old, new in last.items()):
        if first is not None and other is not None:
            first.name, other.name = other.name, first.name


def _update(call: Call, mean: Any, values: Any, sample_weight: Any = None) -> Any:
    outputs = keras.tree.flatten(getattr(_batch, "outputs", None))
    first = next((each for each in outputs if each is not None and len(each.shape)), None)
    if sample_weight is None and first is not None:
        call.note("Averaging each output's loss by the batches' sizes.", because=era_of(call).because())
        sample_weight = keras.ops.shape(first)[0]
    return type(mean).update_state(mean, vars(_batch).pop("unweighted", values), sample_weight)
