"""NumPy 2.0 put the type into a scalar's `repr`, and so into the text of every list or dict that holds one."""

import sys
from typing import Any, Optional

from compat_shims.shim import Patch
from compat_shims.toolkit import Change

_TYPES = "bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 float16 float32 float64 str_".split()


class _Repr:
    def __init__(self, change: Change, cls: type, verdicts: Any) -> None:
        self.change, self.real, self.verdicts = change, cls.__repr__, verdicts
        self.is_finalizing = sys.is_finalizing

    def __get__(self, scalar: Any, cls: Optional[type] = None) -> Any:
        if scalar is None or self.is_finalizing() or not self.verdicts.of(sys._getframe(1)):
            return self.real.__get__(scalar, cls)
        from compat_shims._libraries.numpy.shared import ages

        ages.note(self.change)
        return str(scalar).__repr__ if isinstance(scalar, str) else scalar.__str__


def leave_out_the_type(change: Change) -> None:
    import numpy as np

    from compat_shims._libraries.numpy.shared import ages, c_types

    verdicts = ages.start_once(change)
    for cls in (getattr(np, name) for name in _TYPES):
        c_types.set_special_method(change, cls, "__repr__", _Repr(change, cls, verdicts))


SHIMS = [
    Patch(
        "np.generic.__repr__",
        leave_out_the_type,
        beside_old_code=True,
        versions=">=2.0",
        reason="A scalar in a list printed as 0.5, and now prints as np.float64(0.5).",
        fix='call np.set_printoptions(legacy="1.25"), or convert the values with item()',
    )
]
