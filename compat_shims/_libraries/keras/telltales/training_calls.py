"""What `compile` and the callbacks took in Keras 2, and refuse in Keras 3."""

import ast
import re
from typing import Any, Iterator, List

from compat_shims._libraries.keras.telltales.reading import (
    call_given,
    calls_on_models,
    is_surely_on_model,
    is_unknown_name,
    items_of,
)
from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import is_spelled_out, keyword, last_name, literal, passed, text_in

_CALLBACKS = "keras.callbacks."


def misshapen_metrics(subject: Subject) -> Iterator[ast.AST]:
    for call in calls_on_models(subject, "compile"):
        given = keyword(call, "metrics")
        metrics = subject.written_value(given)
        if given is None or metrics is None:
            continue
        if isinstance(metrics, ast.List):
            # Keras 3 deals a list of the right length out, one metric to each output.
            is_flat = not any(isinstance(each, (ast.List, ast.Tuple)) for each in metrics.elts)
            is_dealt_out = is_flat and subject.predates("keras", "3.0")
            count = _count_of_outputs(subject, call)
            if metrics.elts and count > 1 and (count != len(metrics.elts) or is_dealt_out):
                yield given
        elif text_in(metrics) or subject.objects.is_instance(metrics, "keras.metrics.Metric"):
            yield given


def as_lists(subject: Subject, draft: Draft, given: ast.expr) -> List[Edit]:
    """Several outputs cannot share a metric object, so the list is evaluated again for each."""
    call, metrics = call_given(subject, given), subject.written_value(given)
    if not is_surely_on_model(subject, call):
        return []
    if not isinstance(metrics, ast.List):
        return draft.between(given, "[", "]")
    if not all(text_in(each) or (isinstance(each, ast.Call) and metrics is given) for each in metrics.elts):
        return []
    return draft.between(given, "[", f" for _ in range({_count_of_outputs(subject, call)})]")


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


def names_of_metrics(subject: Subject) -> Iterator[ast.AST]:
    """Where they are paired with the results, or searched."""
    for node in subject.facts.attributes.get("metrics_names", ()):
        is_searched = getattr(subject.parent_of(node), "attr", "") == "index"
        if (is_searched or subject.wrapped_by(node) == "zip") and not subject.objects.is_foreign(node):
            yield node


def monitors_without_direction(subject: Subject) -> Iterator[ast.AST]:
    for name in ("EarlyStopping", "ReduceLROnPlateau", "ModelCheckpoint"):
        for call in subject.calls_of(_CALLBACKS + name):
            metric = _monitored(subject, call)
            is_automatic = keyword(call, "mode") is None or literal(keyword(call, "mode")) == "auto"
            is_compared = name != "ModelCheckpoint" or literal(keyword(call, "save_best_only")) is True
            if is_automatic and is_compared and metric != "loss" and subject.program_mentions([f"def {metric}("]):
                yield call


def with_direction(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    """Keras 2 guessed from the name. Its releases and callbacks disagreed on some names, which are left."""
    metric = _monitored(subject, call)
    rises = metric.endswith(("acc", "accuracy"))
    if (not rises and re.search("acc|auc|fmeasure", metric)) or len(call.args) > 4 or not is_spelled_out(call):
        return []
    mode, given = '"max"' if rises else '"min"', keyword(call, "mode")
    return [draft.replacing(given, mode) if given else draft.appended(call, "mode=" + mode)]


def _monitored(subject: Subject, call: ast.Call) -> str:
    is_checkpoint = subject.objects.is_instance(call, _CALLBACKS + "ModelCheckpoint")
    return re.sub("^val_", "", text_in(passed(call, int(is_checkpoint), "monitor")))


def tensors_as_rates(subject: Subject) -> Iterator[ast.AST]:
    operations = {use.call for use in subject.uses if use.call and use.name.startswith("tensorflow.")}
    for call in subject.calls_of(_CALLBACKS + "LearningRateScheduler"):
        schedule = passed(call, 0, "schedule")
        results = [schedule.body] if isinstance(schedule, ast.Lambda) else []
        # `operations` has only this file's, so a function from another one never counts.
        for function in subject.own_definitions(schedule) if schedule else ():
            results += [each.value for each in ast.walk(function) if isinstance(each, ast.Return) and each.value]
        yield from (result for result in results if _is_made_by(result, operations))


def as_float(subject: Subject, draft: Draft, rate: ast.expr) -> List[Edit]:
    return draft.wrapped(rate, "float")


def _is_made_by(node: ast.expr, operations: Any) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_made_by(node.left, operations) or _is_made_by(node.right, operations)
    return node in operations and last_name(node.func) not in ("get_value", "eval")  # type: ignore[attr-defined]
