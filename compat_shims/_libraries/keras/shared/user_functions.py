"""What a function of the user's reads besides its arguments."""

import functools
import sys
from contextlib import suppress
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, Dict, Iterator, Optional, Set

# How far to follow a function into those that it calls, and where not to.
_DEPTH = 3
_LIBRARIES = ("keras.", "tensorflow.")


def free_values(function: FunctionType) -> Dict[str, Any]:
    """Those of its closure that have been assigned."""
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):
            values[name] = cell.cell_contents
    return values


def with_values(function: FunctionType, values: Dict[str, Any]) -> FunctionType:
    """A copy, for which these outer names have these values."""
    code = function.__code__
    pairs = zip(code.co_freevars, function.__closure__ or ())
    cells = tuple(_cell(values[name]) if name in values else cell for name, cell in pairs)
    of_module = {name: value for name, value in values.items() if name not in code.co_freevars}
    namespace = {**function.__globals__, **of_module} if of_module else function.__globals__
    copy = FunctionType(code, namespace, function.__name__, function.__defaults__, cells or None)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _cell(value: Any) -> Any:
    holder: Any = lambda: value  # noqa: E731
    return holder.__closure__[0]


def reads_keras_tensors(function: Any) -> bool:
    return any(isinstance(each, sys.modules["keras"].KerasTensor) for each in _reachable(function, _DEPTH, set()))


def mentions(function: Any, name: str) -> bool:
    """Whether its code, or that of a function which it calls, has this global or attribute."""
    parts = (
        each.func if type(each) is functools.partial else each
        for each in (function, *_reachable(function, _DEPTH, set()))
    )
    functions = (each.__func__ if isinstance(each, MethodType) else each for each in parts)
    return any(name in _names(each.__code__) for each in functions if isinstance(each, FunctionType))


def _reachable(function: Any, depth: int, seen: Set[int]) -> Iterator[Any]:
    if id(function) in seen or depth == 0:
        return
    if not isinstance(function, MethodType):
        # A method object is made for each lookup, and its id comes round again.
        seen.add(id(function))
    for value in _named_by(function):
        for each in value[:100] if isinstance(value, list) or type(value) is tuple else [value]:
            yield each
            yield from _reachable(each, depth - 1, seen)


def _named_by(function: Any, owner: Optional[Any] = None) -> Iterator[Any]:
    if type(function) is functools.partial:
        yield from (*function.args, *function.keywords.values())
        yield from _named_by(function.func)
    elif isinstance(function, MethodType):
        yield from _named_by(function.__func__, function.__self__)
    elif isinstance(function, FunctionType) and not (function.__module__ or "").startswith(_LIBRARIES):
        cells, names = list(free_values(function).values()), set(_names(function.__code__))
        yield from (*cells, *(function.__defaults__ or ()))
        holders = [getattr(each, "__dict__", {}) for each in (owner, *cells) if not isinstance(each, ModuleType)]
        for namespace in (function.__globals__, *holders):
            yield from (namespace[name] for name in names if name in namespace)
        methods = (getattr(type(owner), name, None) for name in names)
        yield from (MethodType(each, owner) for each in methods if isinstance(each, FunctionType))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
