"""Conversions and methods that NumPy's arrays had."""

import sys
from typing import Any, Callable, Optional

import numpy as np

from compat_shims._libraries.numpy.array_members import REMOVED_METHODS
from compat_shims._libraries.numpy.shared import c_types
from compat_shims.toolkit import Change, serve_missing, would_fail


def convert_single_elements(change: Change) -> None:
    try:
        float(np.ones(1))
    except TypeError:
        for name in ("__float__", "__int__"):
            c_types.set_special_method(change, np.ndarray, name, _lenient(change, vars(np.ndarray)[name]))


def _lenient(change: Change, strict: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def convert(array: Any) -> Any:
        if array.ndim and array.size == 1 and would_fail(sys._getframe(1), "TypeError"):
            change.note(frame=sys._getframe(1))
            return strict(np.asarray(array).reshape(()))
        return strict(array)

    return convert


def watch_methods(change: Change) -> None:
    for name in REMOVED_METHODS:
        if not hasattr(np.ones(1), name):
            c_types.set_member(change, np.ndarray, name, _Missing(name))


class _Missing:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, array: Any, cls: Optional[type] = None) -> Any:
        error = AttributeError(f"'numpy.ndarray' object has no attribute {self.name!r}")
        return serve_missing("np.ndarray." + self.name, error, depth=2).__get__(array, cls)


def tostring(array: Any, order: str = "C") -> bytes:
    return array.tobytes(order)


def ptp(array: Any, *args: Any, **kwargs: Any) -> Any:
    return np.ptp(array, *args, **kwargs)


def itemset(array: Any, *arguments: Any) -> None:
    *where, value = arguments
    index = tuple(where) if len(where) > 1 else where[0] if where else 0
    if isinstance(index, tuple):
        array[index] = value
    else:
        array.flat[index] = value
