"""The data and the numbers of steps that `fit`, `evaluate` and `predict` took in Keras 2, and refuse in Keras 3."""

import ast
from typing import Any, Iterator, List, Optional, Set

from compat_shims._libraries.keras.telltales.reading import (
    call_given,
    calls_on_models,
    is_surely_on_model,
    items_of,
    methods_of,
)
from compat_shims.checking import Draft, Edit, Subject, spell
from compat_shims.toolkit import keyword, last_name, literal, passed, text_in

_TAKING_DATA = ("fit", "evaluate", "predict")


def fractional_steps(subject: Subject) -> Iterator[ast.AST]:
    for call in calls_on_models(subject, *_TAKING_DATA):
        counts = (each.value for each in call.keywords if each.arg in ("steps", "steps_per_epoch", "validation_steps"))
        yield from filter(subject.is_surely_float, counts)


def rounded_up(subject: Subject, draft: Draft, count: ast.expr) -> List[Edit]:
    if isinstance(count, ast.Call):
        return draft.wrapped(count, "int")
    return _passed_through(subject, draft, count, "math.ceil")


def plain_iterators(subject: Subject) -> Iterator[ast.AST]:
    for data in _data(subject):
        made = subject.written_value(data)
        if isinstance(made, ast.Call) and getattr(made.func, "id", "") in ("zip", "map"):
            yield data


def as_generator(subject: Subject, draft: Draft, data: ast.expr) -> List[Edit]:
    is_sure = is_surely_on_model(subject, call_given(subject, data))
    return draft.between(data, "(batch for batch in ", ")") if is_sure else []


def plain_values(subject: Subject) -> Iterator[ast.AST]:
    arrays = set(subject.calls_of("numpy.array"))
    for given in _data(subject):
        data: Any = subject.written_value(given)
        refused = str if data in arrays else (str, int, float)
        data = subject.written_value(passed(data, 0, "object")) if data in arrays and not data.keywords else data
        if isinstance(data, ast.List) and any(isinstance(literal(each), refused) for each in items_of(data)[:1]):
            yield given


def as_array(subject: Subject, draft: Draft, given: ast.expr) -> List[Edit]:
    """A list of lists may also be one list for each of a model's inputs."""
    call: Any = call_given(subject, given)
    data = subject.written_value(given)
    if not isinstance(data, ast.List) or not is_surely_on_model(subject, call):
        return []
    is_one_array = not isinstance(data.elts[0], ast.List) or _has_one_input_and_output(subject, call.func.value)
    maker = "tensorflow.constant" if text_in(items_of(data)[0]) else "numpy.array"
    return _passed_through(subject, draft, given, maker) if is_one_array else []


def _has_one_input_and_output(subject: Subject, model: ast.expr) -> bool:
    made = subject.written_value(model)
    if isinstance(made, ast.Call) and subject.objects.constructs(made, "keras.Model"):
        ends = (subject.written_value(end) for end in (passed(made, 0, "inputs"), passed(made, 1, "outputs")))
        if all(isinstance(end, ast.Call) for end in ends):
            return True
    return subject.objects.is_instance(model, "keras.Sequential")


def _data(subject: Subject) -> Iterator[ast.expr]:
    for call in calls_on_models(subject, *_TAKING_DATA):
        targets = None if last_name(call.func) == "predict" else passed(call, 1, "y")
        validation = keyword(call, "validation_data")
        pair = validation.elts if isinstance(validation, ast.Tuple) else []
        is_iterator = validation is not None and not isinstance(subject.written_value(validation), ast.List)
        yield from filter(None, [passed(call, 0, "x"), targets, *pair, validation if is_iterator else None])


def _passed_through(subject: Subject, draft: Draft, node: ast.expr, function: str) -> List[Edit]:
    text, imports = spell(subject, draft, [function], node, subject.facts.scope)
    return [*imports, *draft.wrapped(node, text)]


def lists_from_generators(subject: Subject) -> Iterator[ast.AST]:
    if subject.program_mentions([".fit(", ".fit_generator("]) and not subject.program_mentions(["from_generator"]):
        yield from (node for node in subject.nodes if isinstance(node, ast.Yield) and _lists_in(node.value))


def with_tuples_if_fed(subject: Subject, draft: Draft, batch: ast.Yield) -> List[Edit]:
    is_fed = subject.around(batch, ast.FunctionDef) in subject.once(_generators_fed)
    return with_tuples(subject, draft, batch) if is_fed else []


def _generators_fed(subject: Subject) -> Set[ast.AST]:
    made = (subject.written_value(data) for data in _data(subject))
    return {function for call in made if isinstance(call, ast.Call) for function in subject.own_definitions(call.func)}


def lists_from_sequences(subject: Subject) -> Iterator[ast.AST]:
    for method in methods_of(subject, "keras.utils.PyDataset", "__getitem__"):
        yield from (node for node in ast.walk(method) if isinstance(node, ast.Return) and _lists_in(node.value))


def with_tuples(subject: Subject, draft: Draft, statement: Any) -> List[Edit]:
    edits = []
    for each in _lists_in(statement.value):
        start, end = draft.span(each)
        lacks_comma = len(each.elts) == 1 and not draft.text(each)[:-1].rstrip().endswith(",")
        edits += [draft.edit(start, start + 1, "("), draft.edit(end - 1, end, ",)" if lacks_comma else ")")]
    return edits


def _lists_in(batch: Optional[ast.expr]) -> List[ast.List]:
    parts = batch.elts if isinstance(batch, (ast.Tuple, ast.List)) else []
    return [each for each in [batch, *parts] if isinstance(each, ast.List)] if len(parts) in (2, 3) else []
