"""NumPy 1's promotion in functions and methods that are given a scalar."""

from functools import partial
from types import FrameType
from typing import Any, Dict, Sequence, Tuple

import numpy as np

from compat_shims._libraries.numpy.promotion import by_value
from compat_shims._libraries.numpy.promotion.diversion import Diversion
from compat_shims._libraries.numpy.shared import ages, by_age, c_types
from compat_shims._libraries.numpy.shared.by_age import OldCall
from compat_shims.toolkit import Change

_QUANTILES = ("percentile", "quantile", "nanpercentile", "nanquantile")
# NumPy 1 combined the first one or two arguments of these with Python's floats.
_WIDENING = {"linspace": ("start", "stop"), "logspace": ("start", "stop"), "sinc": ("x",), "angle": ("z",)}
# Histograms, masked arrays, `np.r_`, `np.select` and others get their types from these.
_BUILT_ON = ("_core.numeric.result_type", "result_type", "where", "linspace", "concatenate")


def restore(change: Change) -> None:
    ways: Dict[str, by_age.OldWay] = {
        "_core.numeric.result_type": _result_type,
        "result_type": _result_type,
        "where": partial(_promote, {1: "", 2: ""}),
        "union1d": partial(_promote, {0: "ar1", 1: "ar2"}),
        "choose": partial(_promote_list, 1, "choices"),
        "concatenate": _concatenate,
        "einsum": _einsum,
        "geomspace": _geomspace,
        "select": _select,
        **dict.fromkeys(_QUANTILES, _quantile),
        **dict.fromkeys(_WIDENING, _widen),
    }
    by_age.give_old_code_each(change, ways, inside=_BUILT_ON)
    c_types.set_member(change, np.ndarray, "clip", _Clip(change, np.ndarray.clip))
    c_types.set_member(change, np.ufunc, "outer", _Outer(change, np.ufunc.outer))


class _Clip(Diversion):
    def as_before(self, frame: FrameType, array: Any, *args: Any, **kwargs: Any) -> Any:
        promote = partial(_promote, {0: "", 1: "min", 2: "max"})
        call = OldCall(self.real, (array, *args), kwargs, [(self.change, promote)], frame)
        return promote(call)


class _Outer(Diversion):
    def as_before(self, frame: FrameType, ufunc: Any, *args: Any, **kwargs: Any) -> Any:
        is_promoted = ufunc.__name__ in by_value.UFUNCS and "dtype" not in kwargs
        args = _with_64_bits(args)
        operands = by_value.converted(args, ufunc.__name__) if is_promoted else None
        if operands is not None:
            ages.note(self.change)
        return self.relays.at(frame)(self.bind(ufunc), operands or args, kwargs)


def _promote(places: Dict[int, str], call: OldCall) -> Any:
    """`places` has the position and the keyword of each operand."""
    given = {place: keyword for place, keyword in places.items() if call.get(place, keyword) is not None}
    if len(given) > 1 and call.kwargs.get("dtype") is None:
        operands = by_value.converted([call.get(*each) for each in given.items()], "")
        if operands is not None:
            call.note()
            for (place, keyword), operand in zip(given.items(), operands):
                call.put(place, keyword, operand)
    return call.proceed()


def _promote_list(place: int, keyword: str, call: OldCall) -> Any:
    given = call.get(place, keyword)
    operands = by_value.converted(given, "") if isinstance(given, (list, tuple)) else None
    if operands is not None:
        call.note()
        call.put(place, keyword, operands)
    return call.proceed()


def _concatenate(call: OldCall) -> Any:
    """Only with no axis does it take scalars."""
    is_flat = call.get(1, "axis", 0) is None and call.kwargs.get("dtype") is None
    return _promote_list(0, "", call) if is_flat else call.proceed()


def _einsum(call: OldCall) -> Any:
    if not isinstance(call.get(0, ""), str):
        return call.proceed()
    call.args = _with_64_bits(call.args)
    return _promote(dict.fromkeys(range(1, len(call.args)), ""), call)


def _select(call: OldCall) -> Any:
    """The choices' common type counted as that of an array, even if all of them were scalars."""
    choices, default = call.get(1, "choicelist"), call.get(2, "default", 0)
    if isinstance(choices, (list, tuple)) and all(map(np.isscalar, choices)) and np.ndim(default):
        wide = np.asarray(default).astype(np.result_type(np.asarray(choices), np.asarray(default)), copy=False)
        if wide.dtype != np.asarray(default).dtype:
            call.note()
            call.put(2, "default", wide)
    return call.proceed()


def _geomspace(call: OldCall) -> Any:
    """Its default type was a scalar's, and so did not widen an array."""
    ends = by_value.converted([call.get(0, "start"), call.get(1, "stop"), np.float64(1)], "")
    if ends is not None and _is_narrow_float(ends[0]) and call.get(4, "dtype") is None:
        call.note()
        call.put(0, "start", ends[0])
        call.put(1, "stop", ends[1])
        call.put(4, "dtype", ends[0].dtype)
    return call.proceed()


def _quantile(call: OldCall) -> Any:
    """The share had 64 bits, and so had what was interpolated with it."""
    share = call.get(1, "q")
    if not isinstance(share, (int, float, np.floating)):
        return call.proceed()
    values = call.get(0, "a")
    if isinstance(values, (list, tuple)):
        values = np.asarray(values)
        call.put(0, "a", values)
    if getattr(values, "dtype", None) not in (np.float16, np.float32):
        return call.proceed()
    call.put(1, "q", np.asarray(share, float))
    result = call.proceed()
    if result.dtype != values.dtype:
        call.note()
    return result


def _widen(call: OldCall) -> Any:
    places = list(enumerate(_WIDENING[call.function.__name__]))
    values = [call.get(*place) for place in places]
    if any(map(_is_narrow_float, values)) and not any(each is None for each in values):
        floats = [np.asanyarray(each) * 1.0 for each in values]
        with_a_float = [*floats, np.float64(1)]
        old = np.result_type(*by_value.converted(with_a_float, "") or with_a_float)
        if old != np.result_type(*(each if np.isscalar(each) else np.asanyarray(each) for each in values)):
            call.note()
            for (place, keyword), operand in zip(places, floats):
                call.put(place, keyword, operand.astype(old))
    return call.proceed()


def _result_type(call: OldCall) -> Any:
    old = by_value.changed_type([_as_value(each) for each in call.args], "")
    if old is None:
        return call.proceed()
    call.note()
    return old


def _as_value(value_or_type: Any) -> Any:
    """A type counted as an array of that type did."""
    return np.empty(1, value_or_type) if isinstance(value_or_type, (type, np.dtype, str)) else value_or_type


def _with_64_bits(operands: Sequence[Any]) -> Tuple[Any, ...]:
    """For the functions that make an array of a Python number before they choose the type."""
    return tuple(np.asarray(each) if type(each) in by_value.PYTHON_NUMBERS else each for each in operands)


def _is_narrow_float(value: Any) -> bool:
    return isinstance(value, (np.ndarray, np.generic)) and value.dtype.char in "ef"
