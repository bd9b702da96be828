"""NumPy 1's promotion in the functions that are commonly given a scalar."""

from typing import Any

import numpy as np

from compat_shims._libraries.numpy.promotion import by_value
from compat_shims._libraries.numpy.shared import by_age
from compat_shims.toolkit import Change

_FUNCTIONS = "add subtract multiply divide true_divide floor_divide mod power maximum minimum clip where".split()


def restore(change: Change) -> None:
    by_age.give_old_code(change, _FUNCTIONS, _promote)


def _promote(call: by_age.OldCall) -> Any:
    first, end = (1, 3) if call.function is np.where else (0, 3 if call.function is np.clip else 2)
    is_plain = len(call.args) == end and not call.kwargs
    operands = by_value.converted(call.args[first:], 2 if call.function is np.divide else 0) if is_plain else None
    if operands is not None:
        call.note()
        call.args = (*call.args[:first], *operands)
    return call.proceed()
