"""NumPy 1's promotion in the operators that old code applies.

An operator is found on its operand's type, so there is no way to reach only old code's. Each becomes a descriptor that
hands all other code NumPy's own method, which then runs with no frame of ours above it.
"""

import math
import sys
from functools import partial
from types import FrameType
from typing import Any, Dict, Iterable, List, Optional, Tuple, Type

import numpy as np

from compat_shims._libraries.numpy.promotion import by_value, risks
from compat_shims._libraries.numpy.promotion.watching import Watcher
from compat_shims._libraries.numpy.shared import ages, c_types
from compat_shims._libraries.numpy.shared.call_sites import Relays
from compat_shims.toolkit import Change, NotApplicable, is_running, kept, program_of, warn

# Each operator with its ufunc.
_ARITHMETIC = {
    **{"add": "add", "sub": "subtract", "mul": "multiply", "truediv": "divide", "floordiv": "floor_divide"},
    **{"mod": "remainder", "pow": "power"},
}
_BITWISE = {
    **{"lshift": "left_shift", "rshift": "right_shift"},
    **{"and": "bitwise_and", "or": "bitwise_or", "xor": "bitwise_xor"},
}
_COMPARISONS = dict(zip(("lt", "le", "gt", "ge", "eq", "ne"), by_value.COMPARISONS))
_IN_PLACE = {"i" + name: ufunc for name, ufunc in {**_ARITHMETIC, **_BITWISE}.items()}
_UFUNCS = {**_ARITHMETIC, **_BITWISE, **_COMPARISONS, **_IN_PLACE, "divmod": "divmod"}
_MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "eq": "eq", "ne": "ne"}
# Those whose arithmetic with a Python number has changed. That of uint64 went to float64.
_NARROW_INTEGERS = (np.int8, np.uint8, np.int16, np.uint16, np.int32, np.uint32, np.uint64)
_ELEMENTS_TO_A_RUN = 1000


def restore_for_scalars(change: Change) -> None:
    ages.start_once(change)
    try:
        for cls in _NARROW_INTEGERS:
            _take_over(change, _Operator, cls, [*_ARITHMETIC, *_BITWISE, "divmod"])
        for inexact in (np.float16, np.float32, np.complex64):
            _take_over(change, _Operator, inexact, [*_ARITHMETIC, *_COMPARISONS])
    except NotApplicable:
        warn(
            change.shim.id,
            "NumPy 1's promotion of scalars cannot be restored on this build of Python, so a sum of uint8 values "
            "wraps around at 256. Convert such values with int() or float().",
        )


def restore_for_arrays(change: Change) -> None:
    code, watcher = change.code, kept(Watcher)
    if code is None or not ages.why_old(code):
        raise NotApplicable(change.shim.id)
    # Until 2.1 the scalars call the arrays' slots for operands that are no arrays, which a dispatcher refuses.
    if is_running("numpy", "<2.1"):
        _warn_of_arrays(change, risks.line_that_mixes_widths(code))
    elif watcher.tool is not None:
        watcher.watch(program_of(code))
    elif watcher.is_possible():
        ages.start_once(change)
        watcher.start(change, _take_over_arrays(change, _Watched))
        watcher.watch(program_of(code))
    elif ages.is_stated_old(code) or risks.line_that_mixes_widths(code):
        ages.start_once(change)
        _take_over_arrays(change, _Operator)


def _warn_of_arrays(change: Change, line: str) -> None:
    if line:
        warn(
            change.shim.id,
            f"At {line} a narrow array meets a scalar, which gives another type than it did in NumPy 1. That "
            "cannot be restored on NumPy 2.0. Install another release of NumPy, or convert the operands yourself.",
        )


def _take_over_arrays(change: Change, kind: Type["_Operator"]) -> List[c_types.Slot]:
    """A wide scalar on the left of an array does not ask the array's operator."""
    return [
        *_take_over(change, kind, np.ndarray, [*_ARITHMETIC, *_BITWISE, *_COMPARISONS, *_IN_PLACE]),
        *_take_over(change, kind, np.int64, [*_ARITHMETIC, *_BITWISE, *_COMPARISONS]),
        *_take_over(change, kind, np.float64, [*_ARITHMETIC, *_COMPARISONS]),
    ]


def _take_over(change: Change, kind: Type["_Operator"], cls: type, names: Iterable[str]) -> List[c_types.Slot]:
    slots = []
    for name in names:
        slots.append(c_types.set_special_method(change, cls, f"__{name}__", kind(change, cls, name)))
        if name not in _IN_PLACE and name not in _COMPARISONS:
            c_types.set_member(change, cls, f"__r{name}__", kind(change, cls, name, is_reflected=True))
    return slots


class _Operator:
    def __init__(self, change: Change, cls: type, name: str, is_reflected: bool = False) -> None:
        self.change, self.is_reflected = change, is_reflected
        self.forward, self.backward = f"__{name}__", f"__{_MIRRORED.get(name, 'r' + name)}__"
        self.real = getattr(cls, self.backward if is_reflected else self.forward)
        self.bind = self.real.__get__
        self.ufunc = _UFUNCS[name]
        self.is_in_place, self.is_comparison = name in _IN_PLACE, name in _COMPARISONS
        self.is_wide = cls in (np.int64, np.float64)
        self.verdicts, self.relays, self.watcher = kept(ages.Verdicts), kept(Relays), kept(Watcher)
        # Between scalars only the types count, unless an integer is too large for 64 bits.
        self.old_types: Dict[Tuple[type, type], Optional[type]] = {}

    def __get__(self, instance: Any, cls: Optional[type] = None) -> Any:
        frame = sys._getframe(1)
        is_old = self.verdicts.get(frame.f_code.co_filename)
        if instance is not None and (is_old or (is_old is None and self.verdicts.decide(frame))):
            return partial(self._as_before, frame, instance)
        return self.bind(instance, cls)

    def _as_before(self, frame: FrameType, instance: Any, other: Any, *modulus: Any) -> Any:
        operands = None if modulus else self._converted(frame, instance, other)
        if operands is None:
            return self.relays.at(frame)(self.real, (instance, other, *modulus), {})
        left, right = operands[::-1] if self.is_reflected else operands
        # Looked up from here, the method is NumPy's own, and does not convert the operands again.
        if isinstance(right, np.ndarray) and not self.is_in_place:
            result = self.relays.at(frame)(getattr(right, self.backward), (left,), {})
        else:
            result = self.relays.at(frame)(getattr(instance if self.is_in_place else left, self.forward), (right,), {})
        # A comparison always gives booleans, and nearly always the same ones.
        if not self.is_comparison or self._compares_otherwise(result, instance, other):
            ages.note(self.change)
        return result

    def _compares_otherwise(self, result: Any, instance: Any, other: Any) -> bool:
        if ages.is_noted(self.change):
            return False
        with np.errstate(all="ignore"):
            now = self.real(instance, other)
        return now is not result and not np.array_equal(now, result)

    def _converted(self, frame: FrameType, instance: Any, other: Any) -> Any:
        kinds = type(instance), type(other)
        if kinds[0] is kinds[1] and (kinds[0] is not np.ndarray or (instance.ndim and other.ndim)):
            return None
        if self.is_wide and not isinstance(other, np.ndarray):
            return None
        if self.forward == "__pow__" and not self.is_reflected and _is_shortcut(instance, other):
            return None
        is_quick = kinds[1] is float or (kinds[1] is int and -(2**63) <= other < 2**63)
        if not is_quick or isinstance(instance, np.ndarray):
            return by_value.converted((instance, other), self.ufunc)
        if kinds not in self.old_types:
            operands = by_value.converted((instance, other), self.ufunc)
            self.old_types[kinds] = None if operands is None else type(operands[0])
        old_type = self.old_types[kinds]
        return None if old_type is None else (old_type(instance), old_type(other))


class _Watched(_Operator):
    """One that is in its slot only from when the watcher sees old code's operator until other code applies one."""

    def __get__(self, instance: Any, cls: Optional[type] = None) -> Any:
        frame = sys._getframe(1)
        if instance is not None and self.watcher.is_watching(frame):
            return partial(self._as_before, frame, instance)
        if self.watcher.switch.is_on and frame.f_globals is not globals():
            self.watcher.switch.turn(False)
        return self.bind(instance, cls)

    def _converted(self, frame: FrameType, instance: Any, other: Any) -> Any:
        operands = super()._converted(frame, instance, other)
        if operands is not None:
            self.watcher.count(frame, -math.inf)
        elif not isinstance(other, np.generic):
            # Large arrays lose most by being watched.
            self.watcher.count(frame, instance.size // _ELEMENTS_TO_A_RUN)
        return operands


def _is_shortcut(base: Any, exponent: Any) -> bool:
    """An array of floats kept its type in these powers, even if it had no axes."""
    is_inexact_array = isinstance(base, np.ndarray) and base.dtype.kind in "fc"
    return is_inexact_array and type(exponent) in (int, float) and exponent in (-1, 0, 0.5, 1, 2)
