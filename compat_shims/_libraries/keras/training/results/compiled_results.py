"""Feeding, recording and ordering the losses and metrics of one model."""

import re
from functools import partial
from typing import Any, Dict, List

import keras

from compat_shims._libraries.keras.optimizers.builtin import embedding_gradients
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.compiling import as_column, by_output, enter_compile, output_names
from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code, era_of
from compat_shims._libraries.keras.shared.user_objects import is_users, override
from compat_shims._libraries.keras.training.results.metric_averages import average_by_batch
from compat_shims._libraries.keras.training.results.metric_keys import ALL_WEIGHTED, PREFIXES, name_as_before
from compat_shims._libraries.keras.training.results.output_losses import weigh_by_batch
from compat_shims.toolkit import Call, is_running, run_steps


def old_results(call: Call) -> Any:
    enter_compile(call)
    result = call.proceed()
    model = call.instance
    if compiled_by_old_code(model):
        internals.flatten_metrics_in_order.override(model, partial(_in_order, call))
        internals.compiled_metrics_update_state.override(model, partial(_update_metrics, call))
        if not is_users(type(model).compiled_loss):
            override(model, "compiled_loss", partial(_compiled_loss, call))
        given = keras.tree.flatten([call.kwargs.get("metrics"), call.kwargs.get("weighted_metrics")])
        if any(each is not None and (is_users(each) or not _matches_ranks(each)) for each in given):
            metrics = internals.compile_metrics(model)
            override(metrics, "update_state", partial(_update_with_columns, call, metrics.update_state))
        average_by_batch(call)
        name_as_before(call)
        weigh_by_batch(call)
        run_steps("keras.old_optimizer", model.optimizer)
        embedding_gradients.restore_at_compile(call, era_of(call))
    return result


def _matches_ranks(metric: Any) -> bool:
    """The other built-in metrics refuse flat targets beside a column of predictions, or broadcast the two."""
    name = metric if isinstance(metric, str) else getattr(metric, "__name__", type(metric).__name__)
    return not re.search(r"(?i)^binary_?(focal_?)?crossentropy|^bce|hinge|poisson|^kl|kullback|cosine", name)


def names_in_order(model: Any) -> List[str]:
    """The loss, each output's loss, the compiled metrics, and then any others."""
    outputs = output_names(model)
    loss, metrics = internals.compile_loss(model), internals.compile_metrics(model)
    names = ["loss"]
    if loss is not None and loss.built:
        names += [each.name for each in getattr(loss, "metrics", ())]
    elif loss is not None and len(outputs) > 1:
        names += [name + "_loss" for name, each in zip(outputs, by_output(model.loss, outputs, None)) if each]
    if metrics is not None:
        names += built_names(metrics) if metrics.built else _foreseen_names(metrics, outputs)
    return names + [each.name for each in model.metrics if each is not metrics and each.name not in names]


def running_means(model: Any, with_metrics: bool) -> Dict[str, Any]:
    """By their keys in the logs. Keras makes all but the first in the first step."""
    means = {"loss": internals.loss_tracker(model)}
    means.update((each.name, each) for each in getattr(internals.compile_loss(model), "metrics", ()))
    compiled = internals.compile_metrics(model)
    if with_metrics and compiled is not None and compiled.built:
        lists = filter(None, [*internals.flat_metrics(compiled), *internals.flat_weighted_metrics(compiled)])
        means.update(zip(built_names(compiled), (metric for each in lists for metric in each.metrics)))
    return means


def built_names(metrics: Any) -> List[str]:
    if "_result_names" not in vars(metrics):
        override(metrics, "_result_names", tuple(metrics.result()))
    return list(metrics._result_names)


def _foreseen_names(metrics: Any, outputs: List[str]) -> List[str]:
    names: List[str] = []
    prefixes = [name + "_" for name in vars(metrics).get(PREFIXES, outputs)] if len(outputs) > 1 else [""]
    for given in filter(None, (internals.user_metrics(metrics), internals.user_weighted_metrics(metrics))):
        for prefix, listed in zip(prefixes, by_output(given, outputs, None) if len(outputs) > 1 else [given]):
            for metric in filter(None, keras.tree.flatten(listed)):
                name = getattr(metric, "name", None) or getattr(metric, "__name__", str(metric))
                is_marked = given is internals.user_weighted_metrics(metrics) and ALL_WEIGHTED in vars(metrics)
                is_repeat = given is internals.user_weighted_metrics(metrics) and prefix + name in names
                names.append(prefix + ("weighted_" if is_marked or is_repeat else "") + name)
    counts = [names[:place].count(name) for place, name in enumerate(names)]
    return [f"{name}_{count}" if count else name for name, count in zip(names, counts)]


def _in_order(call: Call, logs: Dict[str, Any]) -> Any:
    model = call.instance
    # Before Keras 3.2, the metrics of a single output were sorted by name too.
    if len(logs) < 3 or (len(output_names(model)) < 2 and is_running("keras", ">=3.2")):
        return internals.flatten_metrics_in_order(type(model))(model, logs)
    names = [name for name in names_in_order(model) if name in logs]
    call.note("Returning the metrics output by output, in the order given.")
    return [logs[name] for name in names + sorted(set(logs) - set(names))]


def _compiled_loss(
    call: Call, y_true: Any, y_pred: Any, sample_weight: Any = None, regularization_losses: Any = None
) -> Any:
    call.note("compiled_loss() records the loss, and adds only the regularization losses that it is given.")
    model = call.instance
    compiled = internals.compile_loss(model)
    losses = [compiled(y_true, y_pred, sample_weight)] if compiled is not None else []
    losses += [keras.ops.sum(keras.ops.cast(each, keras.backend.floatx())) for each in regularization_losses or ()]
    total = sum(losses, keras.ops.zeros(()))
    internals.loss_tracker(model).update_state(total, sample_weight=keras.ops.shape(keras.tree.flatten(y_pred)[0])[0])
    return total


def _update_metrics(call: Call, y_true: Any, y_pred: Any, sample_weight: Any = None) -> None:
    call.note("compiled_metrics.update_state() updates only the metrics given to compile().")
    if internals.compile_metrics(call.instance) is not None:
        internals.compile_metrics(call.instance).update_state(y_true, y_pred, sample_weight)


def _update_with_columns(call: Call, update: Any, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
    names = output_names(call.instance)
    if isinstance(y_true, dict) and not isinstance(y_pred, dict) and set(y_true) == set(names):
        y_true = [y_true[name] for name in names]
    targets, outputs = keras.tree.flatten(y_true), keras.tree.flatten(y_pred)
    if len(targets) == len(outputs):
        matched = [_like(as_column(target, output), output) for target, output in zip(targets, outputs)]
        if any(new is not old for new, old in zip(matched, targets)):
            call.note("Giving the metrics their targets as a column, in the predictions' type.")
            y_true = keras.tree.pack_sequence_as(y_true, matched)
    return update(y_true, y_pred, sample_weight)


def _like(target: Any, output: Any) -> Any:
    if target is None:
        return None
    kinds = [keras.backend.standardize_dtype(each.dtype) for each in (target, output)]
    return keras.ops.cast(target, kinds[1]) if kinds[0] not in (kinds[1], "string") and "float" in kinds[1] else target
