"""The type that NumPy 1 gave to a result, which depended on the values of scalars."""

from functools import reduce
from typing import Any, List, Optional, Sequence

import numpy as np

PYTHON_NUMBERS = {int: np.dtype(np.int64), float: np.dtype(float), complex: np.dtype(complex), bool: np.dtype(bool)}
_CATEGORIES = {"b": 0, "u": 1, "i": 1, "f": 2, "c": 2}


def converted(operands: Sequence[Any], least: int = 0) -> Optional[List[Any]]:
    """The operands, with scalars cast so that NumPy 2 gives the old type; None if it does so anyway.

    Division gives floats whatever the integers' width, so it passes `least=2` to leave the lower categories alone.
    """
    arrays: List[Any] = []
    scalars: List[Any] = []
    as_seen_now: List[Any] = []
    for each in operands:
        if type(each) in PYTHON_NUMBERS:
            scalars.append(each)
            as_seen_now.append(each)
        elif isinstance(each, (np.ndarray, np.generic)) and each.dtype.kind in _CATEGORIES:
            (arrays if each.ndim else scalars).append(each)
            as_seen_now.append(each.dtype)
        else:
            return None
    if not scalars or any(isinstance(each, np.ma.MaskedArray) for each in scalars):
        return None
    old = _old_type([each.dtype for each in arrays], scalars)
    if _CATEGORIES.get(old.kind, -1) < least or old == np.result_type(*as_seen_now):
        return None
    return [each if np.ndim(each) else old.type(each) for each in operands]


def _old_type(of_arrays: List[Any], scalars: List[Any]) -> Any:
    of_scalars = [np.asarray(each).dtype for each in scalars]
    if not of_arrays or _category(of_scalars) > _category(of_arrays):
        return reduce(np.promote_types, of_arrays + of_scalars)
    result = reduce(np.promote_types, of_arrays)
    for scalar in sorted(scalars, key=lambda each: each.real >= 0):
        smallest = np.min_scalar_type(scalar)
        if smallest.kind == "u" and result.kind not in "bu" and scalar < 2 ** (8 * smallest.itemsize - 1):
            smallest = np.dtype(f"i{smallest.itemsize}")
        result = np.promote_types(result, smallest)
    return result


def _category(dtypes: List[Any]) -> int:
    return max(_CATEGORIES.get(each.kind, 3) for each in dtypes)
