"""What the `metrics` of `compile` meant, and what they were logged as."""

from typing import Any, Callable, List

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.any_engine import tree
from compat_shims._libraries.keras.shared.compiling import by_output, enter_compile, output_names
from compat_shims._libraries.keras.shared.training_era import end_of_old_fit, era_of, is_standalone, predates
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims._libraries.keras.training.log_names import OLD_LOG_NAMES, shows
from compat_shims.toolkit import Call, caller_era, is_running

_ARGUMENTS = ("metrics", "weighted_metrics")
_ACCURACY = ("accuracy", "acc")
_RENAMED_FUNCTIONS = {"kl_divergence": "kullback_leibler_divergence", "log_cosh": "logcosh"}
_RENAMED = {
    "kld": "KLDivergence",
    "kullback_leibler_divergence": "KLDivergence",
    "logcosh": "LogCoshError",
    "log_cosh": "LogCoshError",
    "cosine": "CosineSimilarity",
    "cosine_proximity": "CosineSimilarity",
}


def old_metrics(call: Call) -> Any:
    enter_compile(call)
    for argument in _ARGUMENTS:
        if call.kwargs.get(argument) is not None:
            if is_running("keras", ">=3"):
                _for_each_output(call, argument)
            _name_renamed_functions(call, argument)
            call.kwargs[argument] = _translated(call, call.kwargs[argument])
    return call.proceed()


def _for_each_output(call: Call, argument: str) -> None:
    metrics, names = call.kwargs[argument], output_names(call.instance)
    if metrics and not isinstance(metrics, (list, tuple, dict)):
        call.note(f"Reading a single metric in {argument}= as a list of one.")
        metrics = call.kwargs[argument] = [metrics]
    tracker, compiled = internals.loss_tracker.get(call.instance), internals.compile_metrics.get(call.instance)
    if tracker is not None and isinstance(metrics, list) and any(each is tracker for each in metrics):
        call.note(f"Reading {argument}=model.metrics as the metrics of the last compile().")
        metrics = call.kwargs[argument] = internals.user_metrics(compiled) if compiled is not None else None
    if len(names) < 2 or not metrics or isinstance(metrics, dict):
        return
    if any(each is None or isinstance(each, (list, tuple, dict)) for each in metrics):
        return
    # Keras 3 deals a list of the right length out, one metric to each output, and rejects any other.
    if len(metrics) != len(names) or era_of(call).precedes("3.0"):
        call.note(f"Computing every metric in {argument}= for every output.")
        call.kwargs[argument] = {name: [_fresh(metric) for metric in metrics] for name in names}


def _name_renamed_functions(call: Call, argument: str) -> None:
    """A function is logged under its own name, and two of those changed."""
    import keras

    def named(metric: Any) -> Any:
        return keras.metrics.MeanMetricWrapper(metric, name=_old_name(metric)) if _old_name(metric) else metric

    given, era = call.kwargs[argument], era_of(call)
    if era.precedes("2.4") and any(map(_old_name, _leaves(given))):
        call.note("Logging a function under the name that it had.", because=era.because())
        call.kwargs[argument] = tree().map_structure(named, given)


def _old_name(metric: Any) -> str:
    return "" if is_users(metric) else _RENAMED_FUNCTIONS.get(getattr(metric, "__name__", ""), "")


def _fresh(metric: Any) -> Any:
    return type(metric).from_config(metric.get_config()) if hasattr(metric, "update_state") else metric


def _translated(call: Call, metrics: Any) -> Any:
    names = output_names(call.instance)
    loss = call.kwargs.get("loss")
    losses = by_output(loss, names or [""], None)
    outputs = getattr(call.instance, "outputs", None) or []

    def for_output(index: int, given: Any) -> Any:
        width = outputs[index].shape[-1] if index < len(outputs) and len(outputs[index].shape) else None
        output_loss = losses[index] if index < len(losses) else None
        return _mapped(lambda name: _metric(call, name, output_loss, width), given)

    if isinstance(metrics, dict) and set(metrics) <= set(names):
        result: Any = {name: for_output(names.index(name), given) for name, given in metrics.items()}
    elif len(names) > 1 and isinstance(metrics, list) and all(isinstance(each, list) for each in metrics):
        result = [for_output(index, given) for index, given in enumerate(metrics)]
    else:
        result = for_output(0 if len(names) < 2 else len(names), metrics)
    return metrics if _leaves(result) == _leaves(metrics) else result


def _mapped(translate: Callable[[str], Any], given: Any) -> Any:
    if isinstance(given, dict):
        return {key: _mapped(translate, each) for key, each in given.items()}
    if isinstance(given, (list, tuple)):
        return [_mapped(translate, each) for each in given]
    return translate(given) if isinstance(given, str) else given


def _leaves(given: Any) -> List[Any]:
    if isinstance(given, (dict, list, tuple)):
        return [leaf for each in (given.values() if isinstance(given, dict) else given) for leaf in _leaves(each)]
    return [given]


def _metric(call: Call, written: str, loss: Any, width: Any) -> Any:
    import keras

    era = era_of(call)
    if written.isupper() and written.lower() in OLD_LOG_NAMES and era.precedes("2.3"):
        written = written.lower()
    name = written
    if written in OLD_LOG_NAMES and _wants_old_name(call, written):
        name = OLD_LOG_NAMES[written]
        call.note(f"Logging {written!r} as {name!r}.", because=era.because())
    loss_name = loss if isinstance(loss, str) else getattr(loss, "__name__", None) or getattr(loss, "name", "")
    if written in _ACCURACY and loss_name == "binary_crossentropy" and width != 1:
        if predates(era, end_of_old_fit(era), "The meaning of 'accuracy' under a binary cross-entropy loss"):
            call.note("Under a binary cross-entropy loss, 'accuracy' is binary accuracy.", because=era.because())
            return keras.metrics.BinaryAccuracy(name=name)
    if written in ("cosine", "cosine_proximity") and _cosine_is_the_loss(call) and is_running("keras", ">=2.4"):
        call.note(f"The metric {written!r} is the cosine loss.", because=era.because())
        return keras.metrics.MeanMetricWrapper(keras.losses.cosine_similarity, name="cosine_proximity")
    if is_running("keras", ">=3") and written in _RENAMED:
        call.note(f"Using keras.metrics.{_RENAMED[written]} for {written!r}.")
        return getattr(keras.metrics, _RENAMED[written])(name=name)
    if is_running("keras", ">=3") and written in ("ce", "crossentropy"):
        kind = str(loss_name) if str(loss_name).endswith("_crossentropy") else "categorical_crossentropy"
        kind = "binary_crossentropy" if width == 1 else kind
        call.note(f"Using {kind} for the metric {written!r}.")
        return keras.metrics.MeanMetricWrapper(getattr(keras.losses, kind), name=name)
    return name


def _cosine_is_the_loss(call: Call) -> bool:
    era = era_of(call)
    return era.precedes("2.3") and (is_standalone(era) or not caller_era("tensorflow").follows("2.0"))


def _wants_old_name(call: Call, metric: str) -> bool:
    era, old = era_of(call), OLD_LOG_NAMES[metric]
    if era.precedes("2.3"):
        return not shows(era, "reads", metric)
    if shows(era, "is ready for", old):
        return False
    if not shows(era, "needs", old) and era.suspect and "log key" in era.suspect.what:
        predates(era, "2.3", f"The name under which {metric!r} is logged")
    return shows(era, "needs", old)
