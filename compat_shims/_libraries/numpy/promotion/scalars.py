"""NumPy 1's promotion in the operators of narrow scalars, which compute without calling a ufunc.

An operator is found on its operand's type, so there is no way to reach only old code's. Each becomes a descriptor that
hands all other code NumPy's own method, which then runs with no frame of ours above it.
"""

from functools import partial
from types import FrameType
from typing import Any, Dict, Iterable, Optional, Tuple

import numpy as np

from compat_shims._libraries.numpy.promotion import by_value
from compat_shims._libraries.numpy.promotion.diversion import Diversion
from compat_shims._libraries.numpy.shared import ages, c_types
from compat_shims.toolkit import Change, NotApplicable, warn

# Each operator with its ufunc.
_ARITHMETIC = {
    **{"add": "add", "sub": "subtract", "mul": "multiply", "truediv": "divide", "floordiv": "floor_divide"},
    **{"mod": "remainder", "pow": "power", "divmod": "divmod"},
}
_BITWISE = {
    **{"lshift": "left_shift", "rshift": "right_shift"},
    **{"and": "bitwise_and", "or": "bitwise_or", "xor": "bitwise_xor"},
}
_COMPARISONS = dict(zip(("lt", "le", "gt", "ge", "eq", "ne"), by_value.COMPARISONS))
_UFUNCS = {**_ARITHMETIC, **_BITWISE, **_COMPARISONS}
# Those whose arithmetic with a Python number has changed. That of uint64 went to float64.
_NARROW_INTEGERS = (np.int8, np.uint8, np.int16, np.uint16, np.int32, np.uint32, np.uint64)


def restore(change: Change) -> None:
    ages.start_once(change)
    try:
        for cls in _NARROW_INTEGERS:
            _take_over(change, cls, [*_ARITHMETIC, *_BITWISE])
        for inexact in (np.float16, np.float32, np.complex64):
            _take_over(change, inexact, [*_ARITHMETIC, *_COMPARISONS])
    except NotApplicable:
        warn(
            change.shim.id,
            "NumPy 1's promotion of scalars cannot be restored on this build of Python, so a sum of uint8 values "
            "wraps around at 256. Convert such values with int() or float().",
        )


def _take_over(change: Change, cls: type, names: Iterable[str]) -> None:
    for name in names:
        c_types.set_special_method(change, cls, f"__{name}__", _Operator(change, cls, name))
        if name not in _COMPARISONS:
            c_types.set_member(change, cls, f"__r{name}__", _Operator(change, cls, name, is_reflected=True))


class _Operator(Diversion):
    def __init__(self, change: Change, cls: type, name: str, is_reflected: bool = False) -> None:
        self.method = f"__r{name}__" if is_reflected else f"__{name}__"
        super().__init__(change, getattr(cls, self.method))
        self.ufunc = _UFUNCS[name]
        # Between scalars only the types count, unless an integer is too large for 64 bits.
        self.old_types: Dict[Tuple[type, type], Optional[type]] = {}

    def as_before(self, frame: FrameType, scalar: Any, other: Any, *modulus: Any) -> Any:
        relay = self.relays.at(frame)
        old_type = None if modulus else self._old_type(scalar, other)
        if old_type is None:
            return relay(self.real, (scalar, other, *modulus), {})
        # Looked up from here, the method is NumPy's own, and does not convert the operands again.
        result = relay(getattr(old_type(scalar), self.method), (old_type(other),), {})
        self.note(self.ufunc, result, partial(self.real, scalar, other))
        return result

    def _old_type(self, scalar: Any, other: Any) -> Optional[type]:
        kinds = type(scalar), type(other)
        # Two of NumPy's scalars give what they always gave, and an array's operator calls a ufunc.
        if kinds[1] not in by_value.PYTHON_NUMBERS:
            return None
        is_huge = kinds[1] is int and not -(2**63) <= other < 2**63
        if kinds in self.old_types and not is_huge:
            return self.old_types[kinds]
        operands = by_value.converted((scalar, other), self.ufunc)
        old_type = None if operands is None else type(operands[0])
        if not is_huge:
            self.old_types[kinds] = old_type
        return old_type
