"""NumPy 1's promotion in the operators that old code applies.

An operator is found on its operand's type, so there is no way to reach only old code's. Each becomes a descriptor that
hands all other code NumPy's own method, which then runs with no frame of ours above it.
"""

import sys
from functools import partial
from types import FrameType
from typing import Any, Dict, Iterable, Optional, Tuple

import numpy as np

from compat_shims._libraries.numpy.promotion import by_value, risks
from compat_shims._libraries.numpy.shared import ages, c_types
from compat_shims._libraries.numpy.shared.call_sites import Relays
from compat_shims.toolkit import Change, NotApplicable, kept, warn

_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
_BITWISE = ("lshift", "rshift", "and", "or", "xor")
_IN_PLACE = ("iadd", "isub", "imul", "ifloordiv")
# Those whose arithmetic with a Python number has changed. That of uint64 went to float64.
_NARROW = (np.int8, np.uint8, np.int16, np.uint16, np.int32, np.uint32, np.uint64, np.float16, np.float32, np.complex64)
_WIDE = (np.int64, np.float64)


def restore_for_scalars(change: Change) -> None:
    ages.start_once(change)
    try:
        for cls in _NARROW:
            _take_over(change, cls, _operators_of(cls))
    except NotApplicable:
        warn(
            change.shim.id,
            "NumPy 1's promotion of scalars cannot be restored on this build of Python, so a sum of uint8 values "
            "wraps around at 256. Convert such values with int() or float().",
        )


def restore_for_arrays(change: Change) -> None:
    """This keeps NumPy from reusing temporaries in all code of the process, so it waits for a line that needs it."""
    if change.code is None or not risks.may_mix_widths(change.code):
        raise NotApplicable(change.shim.id)
    ages.start_once(change)
    _take_over(change, np.ndarray, _ARITHMETIC + _BITWISE + _IN_PLACE)
    for cls in _WIDE:
        _take_over(change, cls, _operators_of(cls), only_beside_arrays=True)


def _operators_of(cls: type) -> Tuple[str, ...]:
    return _ARITHMETIC + (_BITWISE if issubclass(cls, np.integer) else ())


def _take_over(change: Change, cls: type, names: Iterable[str], only_beside_arrays: bool = False) -> None:
    for name in names:
        reflected = None if name in _IN_PLACE else _Operator(change, cls, name, is_reflected=True)
        forward = (_BesideArrays if only_beside_arrays else _Operator)(change, cls, name, is_reflected=False)
        c_types.set_special_method(change, cls, f"__{name}__", forward)
        if reflected is not None and not only_beside_arrays:
            c_types.set_member(change, cls, f"__r{name}__", reflected)


class _Operator:
    def __init__(self, change: Change, cls: type, name: str, is_reflected: bool) -> None:
        self.change, self.is_reflected = change, is_reflected
        self.real = getattr(cls, f"__r{name}__" if is_reflected else f"__{name}__")
        self.bind = self.real.__get__
        self.forward, self.backward = f"__{name}__", f"__r{name}__"
        self.is_in_place = name in _IN_PLACE
        self.least = 2 if name == "truediv" else 0
        self.verdicts, self.relays = kept(ages.Verdicts), kept(Relays)
        # Between scalars only the types count, unless an integer is too large for 64 bits.
        self.old_types: Dict[Tuple[type, type], Optional[type]] = {}

    def __get__(self, instance: Any, cls: Optional[type] = None) -> Any:
        frame = sys._getframe(1)
        is_old = self.verdicts.get(frame.f_code.co_filename)
        if instance is not None and (is_old or (is_old is None and self.verdicts.decide(frame))):
            return partial(self._as_before, frame, instance)
        return self.bind(instance, cls)

    def _as_before(self, frame: FrameType, instance: Any, other: Any, *modulus: Any) -> Any:
        operands = None if modulus else self._converted(instance, other)
        if operands is None:
            return self.relays.at(frame)(self.real, (instance, other, *modulus), {})
        ages.note(self.change)
        left, right = operands[::-1] if self.is_reflected else operands
        # Looked up from here, the method is NumPy's own, and does not convert the operands again.
        if isinstance(right, np.ndarray) and not self.is_in_place:
            return self.relays.at(frame)(getattr(right, self.backward), (left,), {})
        return self.relays.at(frame)(getattr(instance if self.is_in_place else left, self.forward), (right,), {})

    def _converted(self, instance: Any, other: Any) -> Any:
        kinds = type(instance), type(other)
        if kinds[0] is kinds[1] and (kinds[0] is not np.ndarray or (instance.ndim and other.ndim)):
            return None
        is_quick = kinds[1] is float or (kinds[1] is int and -(2**63) <= other < 2**63)
        if not is_quick or isinstance(instance, np.ndarray):
            return by_value.converted((instance, other), self.least)
        if kinds not in self.old_types:
            operands = by_value.converted((instance, other), self.least)
            self.old_types[kinds] = None if operands is None else type(operands[0])
        old_type = self.old_types[kinds]
        return None if old_type is None else (old_type(instance), old_type(other))


class _BesideArrays(_Operator):
    def _converted(self, instance: Any, other: Any) -> Any:
        return by_value.converted((instance, other), self.least) if isinstance(other, np.ndarray) else None
