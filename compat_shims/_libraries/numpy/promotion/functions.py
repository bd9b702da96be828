"""NumPy 1's promotion in functions that are given a scalar."""

from typing import Any

import numpy as np

from compat_shims._libraries.numpy.promotion import by_value
from compat_shims._libraries.numpy.shared import by_age
from compat_shims._libraries.numpy.shared.by_age import OldCall
from compat_shims.toolkit import Change

_OF_TWO = (
    *"add subtract multiply divide true_divide mod maximum minimum fmax fmin gcd lcm".split(),
    *by_value.SEARCHING,
    *by_value.COMPARISONS,
)
# The place and keyword of each operand, where they are not the first two of a ufunc.
_OPERANDS = {
    "where": {1: "", 2: ""},
    "clip": {0: "a", 1: "a_min", 2: "a_max"},
    "union1d": {0: "ar1", 1: "ar2"},
}
_QUANTILES = ("percentile", "quantile", "nanpercentile", "nanquantile")
# NumPy 1 combined the first one or two arguments of these with Python's floats.
_WIDENING = {"linspace": ("start", "stop"), "logspace": ("start", "stop"), "sinc": ("x",), "angle": ("z",)}


def restore(change: Change) -> None:
    ways = dict.fromkeys((*_OF_TWO, *_OPERANDS), _promote)
    ways.update(dict.fromkeys(_QUANTILES, _quantile))
    ways.update(dict.fromkeys(_WIDENING, _widen))
    ways.update(result_type=_result_type, histogram2d=_wide_edges, histogramdd=_wide_edges)
    by_age.give_old_code_each(change, ways)


def _promote(call: OldCall) -> Any:
    name = call.function.__name__
    places = _OPERANDS.get(name, {0: "", 1: ""})
    given = {place: keyword for place, keyword in places.items() if call.get(place, keyword) is not None}
    is_chosen = "dtype" in call.kwargs or "signature" in call.kwargs
    if len(given) > 1 and not is_chosen:
        operands = by_value.converted([call.get(*each) for each in given.items()], name)
        if operands is not None:
            call.note()
            for (place, keyword), operand in zip(given.items(), operands):
                call.put(place, keyword, operand)
    return call.proceed()


def _quantile(call: OldCall) -> Any:
    """The share had 64 bits, and so had what was interpolated with it."""
    share = call.get(1, "q")
    if not isinstance(share, (int, float)):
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
    if any(map(_is_narrow_float, values)):
        are_scalars = not any(map(np.ndim, values))
        operands = list(map(np.float64, values)) if are_scalars else by_value.converted(values, "")
        if operands is not None:
            call.note()
            for (place, keyword), operand in zip(places, operands):
                call.put(place, keyword, operand)
    return call.proceed()


def _wide_edges(call: OldCall) -> Any:
    for place, value in enumerate(call.args[: 2 if call.function is np.histogram2d else 1]):
        if _is_narrow_float(value):
            call.note()
            call.put(place, "", value.astype(float))
    return call.proceed()


def _result_type(call: OldCall) -> Any:
    operands = by_value.converted([_as_value(each) for each in call.args], "")
    if operands is not None:
        call.note()
        call.args = tuple(operands)
    return call.proceed()


def _as_value(value_or_type: Any) -> Any:
    """A type counted as an array of that type did."""
    return np.empty(1, value_or_type) if isinstance(value_or_type, (type, np.dtype, str)) else value_or_type


def _is_narrow_float(value: Any) -> bool:
    return isinstance(value, (np.ndarray, np.generic)) and value.dtype.char in "ef"
