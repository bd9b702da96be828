"""The type that NumPy 1 gave to a result, which depended on the values of scalars."""

from functools import lru_cache, reduce
from typing import Any, List, NamedTuple, Optional, Sequence, Tuple

import numpy as np

COMPARISONS = ("less", "less_equal", "greater", "greater_equal", "equal", "not_equal")
# These took the first of their loops that every operand fitted. All others took the operands' common type.
SEARCHING = (
    *("floor_divide", "remainder", "fmod", "divmod", "power", "left_shift", "right_shift"),
    *("bitwise_and", "bitwise_or", "bitwise_xor", "arctan2", "hypot", "copysign", "nextafter", "heaviside"),
    *("logaddexp", "logaddexp2"),
)
UFUNCS = (*"add subtract multiply divide maximum minimum fmax fmin gcd lcm".split(), *SEARCHING, *COMPARISONS)
_ALIKE_FOR_ALL_INTEGERS = ("divide", *COMPARISONS)
PYTHON_NUMBERS = (bool, int, float, complex)
_CATEGORIES = {"b": 0, "u": 1, "i": 1, "f": 2, "c": 2}


class _Operand(NamedTuple):
    """All that decides the type. Only a scalar has a smallest type, and a positive integer may have two."""

    dtype: Any
    python_number: Any = None
    smallest: Any = None
    smallest_beside_signed: Any = None


def converted(operands: Sequence[Any], function: str) -> Optional[List[Any]]:
    """The operands cast to the type that the function computed in, or None if NumPy 2's does so anyway."""
    old = changed_type(operands, function)
    if old is None:
        return None
    return [each.astype(old, copy=False) if isinstance(each, np.ndarray) else old.type(each) for each in operands]


def changed_type(operands: Sequence[Any], function: str) -> Any:
    described = tuple(map(_described, operands))
    return _changed_type(described, function) if all(described) else None


def _described(operand: Any) -> Optional[_Operand]:
    if type(operand) in PYTHON_NUMBERS:
        dtype, python_number = np.asarray(operand).dtype, type(operand)
    elif isinstance(operand, (np.ndarray, np.generic)):
        dtype, python_number = operand.dtype, None
    else:
        return None
    if dtype.kind not in _CATEGORIES:
        return None
    if getattr(operand, "ndim", 0):
        return _Operand(dtype)
    if isinstance(operand, np.ndarray) and type(operand) is not np.ndarray:
        # A masked value would lose its mask.
        return None
    smallest = signed = np.min_scalar_type(operand)
    if smallest.kind == "u" and int(operand) < 2 ** (8 * smallest.itemsize - 1):
        signed = np.dtype(f"i{smallest.itemsize}")
    return _Operand(dtype, python_number, smallest, signed)


@lru_cache(maxsize=4096)
def _changed_type(operands: Tuple[_Operand, ...], function: str) -> Any:
    arrays = [each.dtype for each in operands if each.smallest is None]
    scalars = [each for each in operands if each.smallest is not None]
    if not scalars:
        return None
    old = _old_type(arrays, scalars, function)
    now = np.result_type(*(each.python_number() if each.python_number else each.dtype for each in operands))
    is_alike = old == now or (function in _ALIKE_FOR_ALL_INTEGERS and old.kind not in "fc")
    return None if is_alike else old


def _old_type(of_arrays: List[Any], scalars: List[_Operand], function: str) -> Any:
    of_scalars = [each.dtype for each in scalars]
    if not of_arrays or _category(of_scalars) > _category(of_arrays):
        return reduce(np.promote_types, of_arrays + of_scalars)
    result = reduce(np.promote_types, of_arrays)
    for loop in getattr(np, function).types if function in SEARCHING else ():
        dtype = np.dtype(loop[0])
        if np.can_cast(result, dtype) and all(np.can_cast(_smallest(each, dtype), dtype) for each in scalars):
            return dtype
    for scalar in sorted(scalars, key=lambda each: each.smallest.kind == "u"):
        result = np.promote_types(result, _smallest(scalar, result))
    return result


def _smallest(scalar: _Operand, beside: Any) -> Any:
    return scalar.smallest if beside.kind in "bu" else scalar.smallest_beside_signed


def _category(dtypes: List[Any]) -> int:
    return max(_CATEGORIES[each.kind] for each in dtypes)
