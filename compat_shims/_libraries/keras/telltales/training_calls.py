"""What `compile`, `fit` and the callbacks took in Keras 2, and refuse in Keras 3."""

import ast
from typing import Any, Iterator, Optional

from compat_shims._libraries.keras.telltales.reading import calls_on_models, is_unknown_name, items_of, methods_of
from compat_shims.checking import Subject
from compat_shims.toolkit import keyword, last_name, literal, passed, text_in

_TAKING_DATA = ("fit", "evaluate", "predict")
_CALLBACKS = "keras.callbacks."


def misshapen_metrics(subject: Subject) -> Iterator[ast.AST]:
    for call in calls_on_models(subject, "compile"):
        given = keyword(call, "metrics")
        metrics = subject.written_value(given)
        if given is None or metrics is None:
            continue
        if isinstance(metrics, ast.List):
            if metrics.elts and _count_of_outputs(subject, call) not in (1, len(metrics.elts)):
                yield given
        elif text_in(metrics) or subject.objects.is_instance(metrics, "keras.metrics.Metric"):
            yield given


def _count_of_outputs(subject: Subject, compiling: Any) -> int:
    """1 unless the model or its losses are written out."""
    model = subject.written_value(compiling.func.value)
    is_functional = isinstance(model, ast.Call) and subject.objects.constructs(model, "keras.Model")
    outputs = subject.written_value(passed(model, 1, "outputs")) if is_functional else None  # type: ignore[arg-type]
    for each in (outputs, subject.written_value(passed(compiling, 1, "loss"))):
        if isinstance(each, (ast.List, ast.Dict)):
            return len(items_of(each))
    return 1


def unknown_metrics(subject: Subject) -> Iterator[ast.AST]:
    for call in calls_on_models(subject, "compile"):
        for each in items_of(keyword(call, "metrics")) + items_of(keyword(call, "weighted_metrics")):
            if text_in(each).lower() not in ("acc", "accuracy") and is_unknown_name(each, "metrics"):
                yield each


def unknown_losses(subject: Subject) -> Iterator[ast.AST]:
    for call in calls_on_models(subject, "compile"):
        for each in items_of(passed(call, 1, "loss")):
            if text_in(each).lower() not in ("ce", "crossentropy") and is_unknown_name(each, "losses"):
                yield each


def fractional_steps(subject: Subject) -> Iterator[ast.AST]:
    for call in calls_on_models(subject, *_TAKING_DATA):
        counts = (each.value for each in call.keywords if each.arg in ("steps", "steps_per_epoch", "validation_steps"))
        yield from filter(subject.is_surely_float, counts)


def plain_iterators(subject: Subject) -> Iterator[ast.AST]:
    for call in calls_on_models(subject, *_TAKING_DATA):
        data = subject.written_value(passed(call, 0, "x"))
        if isinstance(data, ast.Call) and getattr(data.func, "id", "") in ("zip", "map"):
            yield call


def plain_values(subject: Subject) -> Iterator[ast.AST]:
    arrays = set(subject.calls_of("numpy.array"))
    for call in calls_on_models(subject, *_TAKING_DATA):
        data: Any = subject.written_value(passed(call, 0, "x"))
        refused = str if data in arrays else (str, int, float)
        data = subject.written_value(passed(data, 0, "object")) if data in arrays and not data.keywords else data
        if isinstance(data, ast.List) and any(isinstance(literal(each), refused) for each in items_of(data)[:1]):
            yield call


def lists_from_generators(subject: Subject) -> Iterator[ast.AST]:
    if subject.program_mentions([".fit(", ".fit_generator("]) and not subject.program_mentions(["from_generator"]):
        yield from (node for node in subject.nodes if isinstance(node, ast.Yield) and _has_list(node.value))


def lists_from_sequences(subject: Subject) -> Iterator[ast.AST]:
    for method in methods_of(subject, "keras.utils.PyDataset", "__getitem__"):
        yield from (node for node in ast.walk(method) if isinstance(node, ast.Return) and _has_list(node.value))


def _has_list(batch: Optional[ast.expr]) -> bool:
    parts = batch.elts if isinstance(batch, (ast.Tuple, ast.List)) else []
    return len(parts) in (2, 3) and any(isinstance(each, ast.List) for each in [batch, *parts])


def names_of_metrics(subject: Subject) -> Iterator[ast.AST]:
    """Where they are paired with the results, or searched."""
    for node in subject.facts.attributes.get("metrics_names", ()):
        is_searched = getattr(subject.parent_of(node), "attr", "") == "index"
        if (is_searched or subject.wrapped_by(node) == "zip") and not subject.objects.is_foreign(node):
            yield node


def monitors_without_direction(subject: Subject) -> Iterator[ast.AST]:
    for name, position in (("EarlyStopping", 0), ("ReduceLROnPlateau", 0), ("ModelCheckpoint", 1)):
        for call in subject.calls_of(_CALLBACKS + name):
            metric = text_in(passed(call, position, "monitor"))
            metric = metric[len("val_") :] if metric.startswith("val_") else metric
            is_automatic = keyword(call, "mode") is None or literal(keyword(call, "mode")) == "auto"
            is_compared = name != "ModelCheckpoint" or literal(keyword(call, "save_best_only")) is True
            if is_automatic and is_compared and metric != "loss" and subject.program_mentions([f"def {metric}("]):
                yield call


def tensors_as_rates(subject: Subject) -> Iterator[ast.AST]:
    operations = {use.call for use in subject.uses if use.call and use.name.startswith("tensorflow.")}
    for call in subject.calls_of(_CALLBACKS + "LearningRateScheduler"):
        schedule = passed(call, 0, "schedule")
        results = [schedule.body] if isinstance(schedule, ast.Lambda) else []
        for function in subject.own_definitions(schedule) if schedule else ():
            results += [each.value for each in ast.walk(function) if isinstance(each, ast.Return) and each.value]
        if any(_is_made_by(result, operations) for result in results):
            yield call


def _is_made_by(node: ast.expr, operations: Any) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_made_by(node.left, operations) or _is_made_by(node.right, operations)
    return node in operations and last_name(node.func) not in ("get_value", "eval")  # type: ignore[attr-defined]
