"""NumPy 1's promotion in the ufuncs of several operands, and so in the operators of arrays, which call them.

The operators themselves stay NumPy's own, since only those can reuse a temporary array.
"""

from functools import partial
from types import FrameType
from typing import Any, Dict, Sequence

import numpy as np
from numpy import float64, ndarray

from compat_shims._libraries.numpy.promotion import by_value
from compat_shims._libraries.numpy.promotion.diversion import Diversion
from compat_shims._libraries.numpy.shared import ages, c_types
from compat_shims.toolkit import Change, NotApplicable, warn


def restore(change: Change) -> None:
    ages.start_once(change)
    ufuncs = [vars(np)[name] for name in by_value.UFUNCS]
    try:
        c_types.divert_calls(change, ufuncs, partial(_Call, change, ufuncs))
    except NotApplicable:
        warn(
            change.shim.id,
            "NumPy 1's promotion of arrays cannot be restored on this build of Python, so a float32 array that is "
            "divided by np.sqrt(n) becomes float64. Convert such scalars with float() or int().",
        )


class _Call(Diversion):
    """`np.ufunc.__call__`."""

    def __init__(self, change: Change, ufuncs: Sequence[Any], real: Any) -> None:
        super().__init__(change, real)
        self.names: Dict[Any, str] = {each: each.__name__ for each in ufuncs}

    def as_before(self, frame: FrameType, ufunc: Any, *args: Any, **kwargs: Any) -> Any:
        relay, call = self.relays.at(frame), self.bind(ufunc)
        if len(args) < 2 or _is_plain(args[0], args[1]) or ufunc not in self.names or _chooses_type(kwargs):
            return relay(call, args, kwargs)
        operands = by_value.converted([_as_array(each) for each in args[:2]], self.names[ufunc])
        if operands is None:
            return relay(call, args, kwargs)
        result = relay(call, (*operands, *args[2:]), kwargs)
        self.note(self.names[ufunc], result, partial(call, *args[:2]))
        return result


def _chooses_type(kwargs: Dict[str, Any]) -> bool:
    return kwargs.get("dtype") is not None or kwargs.get("signature") is not None


def _as_array(operand: Any) -> Any:
    """A list of narrow scalars or arrays is as narrow as they are."""
    is_of_numpys = isinstance(operand, (list, tuple)) and operand and isinstance(operand[0], (np.generic, ndarray))
    return np.asarray(operand) if is_of_numpys else operand


def _is_plain(left: Any, right: Any) -> bool:
    """A quick test for the commonest operands that give what they gave: two arrays, or one and a number that fits."""
    array, other = (left, right) if type(left) is ndarray else (right, left)
    if type(array) is not ndarray or not array.ndim:
        return False
    if type(other) is ndarray:
        return other.ndim > 0
    if type(other) is int:
        return 0 <= other < (128 if array.itemsize < 4 else 65000)
    if type(other) is float:
        return abs(other) < 65000
    return type(other) is float64 and array.dtype.type is float64
