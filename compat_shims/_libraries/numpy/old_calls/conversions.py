"""What NumPy 1 made arrays of."""

from collections.abc import Iterable
from types import GeneratorType
from typing import Any

import numpy as np

from compat_shims._libraries.numpy.shared.by_age import OldCall


def copy_if_needed(call: OldCall) -> Any:
    if call.kwargs.get("copy", True):
        return call.proceed()
    call.kwargs["copy"] = None
    made, given = call.proceed(), call.get(0, "object")
    if made is not given and not (isinstance(given, np.ndarray) and np.may_share_memory(made, given)):
        call.note()
    return made


def ragged_as_objects(call: OldCall) -> Any:
    if call.function.__name__.startswith("savez"):
        return _ragged_in_archive(call)
    try:
        return call.proceed()
    except ValueError as error:
        if "inhomogeneous" not in str(error):
            raise
    # With a numeric dtype it fails again, as it did.
    call.args = tuple(map(_as_objects_if_ragged, call.args))
    call.kwargs = {name: _as_objects_if_ragged(value) for name, value in call.kwargs.items()}
    result = call.proceed()
    call.note()
    return result


def _ragged_in_archive(call: OldCall) -> Any:
    """`savez` writes each array as it converts it, so it cannot be tried twice."""
    given = [*call.args[1:], *call.kwargs.values()]
    call.args = (*call.args[:1], *map(_as_objects_if_ragged, call.args[1:]))
    call.kwargs = {name: _as_objects_if_ragged(value) for name, value in call.kwargs.items()}
    if any(new is not old for new, old in zip([*call.args[1:], *call.kwargs.values()], given)):
        call.note()
    return call.proceed()


def _as_objects_if_ragged(value: Any) -> Any:
    if hasattr(value, "__len__") and not isinstance(value, np.ndarray):
        try:
            np.asarray(value)
        except ValueError:
            return np.array(value, dtype=object)
    return value


def wrap_around(call: OldCall) -> Any:
    try:
        return call.proceed()
    except OverflowError as error:
        if "out of bounds for" not in str(error):
            raise
    position, name = {"array": (0, "object"), "asarray": (0, "a")}.get(call.function.__name__, (1, "fill_value"))
    call.put(position, name, np.asarray(call.get(position, name)))
    result = call.proceed()
    call.note()
    return result


def any_iterable(call: OldCall) -> Any:
    name = "arrays" if call.function is np.stack else "tup"
    arrays = call.get(0, name)
    if not hasattr(arrays, "__getitem__") and isinstance(arrays, Iterable):
        call.note()
        call.put(0, name, list(arrays))
    return call.proceed()


def sum_generator(call: OldCall) -> Any:
    if not isinstance(call.get(0, "a"), GeneratorType):
        return call.proceed()
    call.note()
    call.function, call.args, call.kwargs = sum, (call.get(0, "a"),), {}
    return call.proceed()


def from_bytes(call: OldCall) -> Any:
    if call.get(3, "sep"):
        return call.proceed()
    call.note()
    data = call.get(0, "string")
    data = data.encode() if isinstance(data, str) else data
    return np.frombuffer(data, call.get(1, "dtype", float), call.get(2, "count", -1)).copy()
