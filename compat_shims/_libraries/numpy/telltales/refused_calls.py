"""Finding and mending the calls of NumPy's functions whose arguments are visibly refused."""

import ast
import inspect
from typing import Any, Iterator, List, Optional

from compat_shims.checking import Draft, Edit, Subject, spell
from compat_shims.toolkit import keyword, last_name, literal, passed, text_in

_STACKING = ("stack", "vstack", "hstack", "dstack", "column_stack")
_DROPPED = ("newshape", "interpolation", "normed", "dims", "bias", "ddof", "fix_imports")
_RENAMED = {"newshape": "shape", "interpolation": "method", "dims": "shape"}


def _calls(subject: Subject, *functions: str) -> Iterator[ast.Call]:
    return subject.calls_of(*("numpy." + name for name in functions))


def copies_forbidden(subject: Subject) -> Iterator[ast.AST]:
    return (call for call in _calls(subject, "array") if literal(keyword(call, "copy")) is False)


def copied_if_needed(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    """Code for NumPy 2 may want the error."""
    is_old = any(subject.era(each).is_old() for each in subject.libraries)
    return [draft.replacing(keyword(call, "copy"), "None")] if is_old else []


def ragged_rows(subject: Subject) -> Iterator[ast.AST]:
    for call in _calls(subject, "array", "asarray"):
        rows = getattr(passed(call, 0, "object"), "elts", ())
        lengths = {_length_of(row) for row in rows} - {None}
        if len(lengths) > 1 and passed(call, 1, "dtype") is None:
            yield call


def as_objects(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    return [draft.appended(call, "dtype=object")]


def rows_of_any_length(subject: Subject) -> Iterator[ast.AST]:
    """Rows that a condition selects, or that are the words of a text."""
    for call in _calls(subject, "array", "asarray"):
        rows = passed(call, 0, "object")
        rows = subject.written_value(rows) if subject.code.mentions("texts_to_sequences") else rows
        if passed(call, 1, "dtype") is None:
            if _called(rows) == "texts_to_sequences" or (isinstance(rows, ast.ListComp) and _is_selection(rows.elt)):
                yield call


def _is_selection(row: ast.expr) -> bool:
    index = row.slice if isinstance(row, ast.Subscript) else None
    # Before Python 3.9 an index has a node of its own around it.
    return isinstance(getattr(index, "value", index), ast.Compare)


def _called(node: Optional[ast.expr]) -> str:
    return last_name(node.func) if isinstance(node, ast.Call) else ""


def _length_of(row: ast.expr) -> Optional[int]:
    if isinstance(row, (ast.List, ast.Tuple)) and not any(isinstance(each, ast.Starred) for each in row.elts):
        return len(row.elts)
    return None


def stacked_iterators(subject: Subject) -> Iterator[ast.AST]:
    for call in _calls(subject, *_STACKING):
        arrays = call.args[0] if call.args else None
        maker = arrays.func if isinstance(arrays, ast.Call) else None
        is_iterator = getattr(maker, "id", "") in ("map", "zip", "filter") or getattr(maker, "attr", "") == "values"
        if isinstance(arrays, ast.GeneratorExp) or is_iterator:
            yield call


def as_list(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    arrays = call.args[0]
    if not isinstance(arrays, ast.GeneratorExp):
        return draft.wrapped(arrays, "list")
    start, end = draft.span(arrays)
    # A generator that is the only argument shares the call's brackets.
    opening, closing = ("([", "])") if end == draft.span(call)[1] else ("[", "]")
    if draft.code[start] + draft.code[end - 1] != "()":
        draft.give_up()
    return [draft.edit(start, start + 1, opening), draft.edit(end - 1, end, closing)]


def summed_generators(subject: Subject) -> Iterator[ast.AST]:
    return (call for call in _calls(subject, "sum") if isinstance(passed(call, 0, "a"), ast.GeneratorExp))


def as_builtin_sum(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    """NumPy handed the generator to Python's function, and dropped any other argument."""
    if len(call.args) > 1 or call.keywords or subject.facts.scope.star_imports:
        return []
    return [draft.replacing(call.func, spell(subject, draft, ["builtins.sum"], call.func, subject.facts.scope)[0])]


def binary_strings(subject: Subject) -> Iterator[ast.AST]:
    return (call for call in _calls(subject, "fromstring") if passed(call, 3, "sep") is None)


def as_frombuffer(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    """Without the copy, the array could not be written to."""
    if not isinstance(call.func, ast.Attribute) or not call.args:
        return []
    end = draft.span(call)[1]
    return [draft.attribute_renamed(call.func, "frombuffer"), draft.edit(end, end, ".copy()")]


def fractional_counts(subject: Subject) -> Iterator[ast.AST]:
    return (call for call in _calls(subject, "linspace") if subject.is_surely_float(passed(call, 2, "num")))


def as_int(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    return draft.wrapped(passed(call, 2, "num"), "int")


def missing_thresholds(subject: Subject) -> Iterator[ast.AST]:
    for call in _calls(subject, "set_printoptions"):
        threshold = keyword(call, "threshold")
        if threshold and "nan" in (last_name(threshold).lower(), text_in(threshold)):
            yield call


def as_largest_int(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    threshold: Any = keyword(call, "threshold")
    text, imports = spell(subject, draft, ["sys.maxsize"], threshold, subject.facts.scope)
    return [*imports, draft.replacing(threshold, text)]


def dropped_keywords(subject: Subject) -> Iterator[ast.AST]:
    """NumPy's functions are not Python's, so the general check of keywords passes them over."""
    for traced in subject.traced:
        call = traced.use.call
        given = {each.arg for each in call.keywords if each.arg in _DROPPED} if call else set()
        if call and given and traced.use.name.startswith("numpy."):
            function = getattr(traced.value, "__wrapped__", None)
            if inspect.isfunction(function) and not given <= set(inspect.signature(function).parameters):
                yield call


def with_todays_keywords(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    return [draft.keyword_renamed(call, each, _RENAMED[each.arg]) for each in call.keywords if each.arg in _RENAMED]


def hidden_builtins(subject: Subject) -> Iterator[ast.AST]:
    if "numpy" in subject.facts.scope.star_imports:
        for call in subject.facts.calls:
            name = getattr(call.func, "id", "")
            if name in ("max", "min") and len(call.args) > 1 and subject.facts.scope.lookup(name) is None:
                yield call
