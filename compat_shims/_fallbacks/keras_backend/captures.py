"""Finding out whether a function reads Keras tensors besides its arguments."""

import functools
import inspect
from typing import Any, Iterator, Optional, Set

import keras

# How far to follow a function into those that it calls.
_DEPTH = 3


def reads_keras_tensors(function: Any) -> bool:
    return any(isinstance(each, keras.KerasTensor) for each in _reachable(function, _DEPTH, set()))


def _reachable(function: Any, depth: int, seen: Set[int]) -> Iterator[Any]:
    if id(function) in seen or depth == 0:
        return
    seen.add(id(function))
    for value in _named_by(function):
        for each in value[:100] if type(value) in (list, tuple) else [value]:
            yield each
            yield from _reachable(each, depth - 1, seen)


def _named_by(function: Any, owner: Optional[Any] = None) -> Iterator[Any]:
    if type(function) is functools.partial:
        yield from (function.func, *function.args, *function.keywords.values())
    elif inspect.ismethod(function):
        yield from _named_by(function.__func__, function.__self__)
    elif inspect.isfunction(function) and not (function.__module__ or "").startswith(("keras.", "tensorflow.")):
        cells = [cell.cell_contents for cell in function.__closure__ or () if _is_filled(cell)]
        yield from (*cells, *(function.__defaults__ or ()))
        holders = [getattr(each, "__dict__", {}) for each in (owner, *cells) if not inspect.ismodule(each)]
        for namespace in (function.__globals__, *holders):
            yield from (namespace[name] for name in function.__code__.co_names if name in namespace)


def _is_filled(cell: Any) -> bool:
    try:
        return cell.cell_contents is not None
    except ValueError:
        return False
