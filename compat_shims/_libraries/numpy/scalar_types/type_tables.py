"""The old tables and tests of scalar types, in terms of `np.dtype`."""

from typing import Any, Callable, Dict, Iterable, List

import numpy as np

sctypes: Dict[str, List[Any]] = {
    "int": [np.int8, np.int16, np.int32, np.int64],
    "uint": [np.uint8, np.uint16, np.uint32, np.uint64],
    "float": [np.float16, np.float32, np.float64, np.longdouble],
    "complex": [np.complex64, np.complex128, np.clongdouble],
    "others": [bool, object, bytes, str, np.void],
}


class _ByType(Dict[Any, Any]):
    """A table with a row for each scalar type, which takes any spelling of the type as the key."""

    def __init__(self, row: Callable[[Any], Any]) -> None:
        super().__init__((scalar, row(scalar)) for scalar in set(np.sctypeDict.values()))

    def __missing__(self, key: Any) -> Any:
        scalar = obj2sctype(key)
        if scalar not in self:
            raise KeyError(key)
        return self[scalar]


cast = _ByType(lambda scalar: lambda x: np.asarray(x).astype(scalar))
nbytes = _ByType(lambda scalar: np.dtype(scalar).itemsize)


def find_common_type(array_types: Iterable[Any], scalar_types: Iterable[Any]) -> Any:
    """Scalars count only where they are of a higher kind than the arrays."""
    array_types, scalar_types = list(array_types), list(scalar_types)
    if not array_types or not scalar_types:
        return np.result_type(*array_types, *scalar_types) if array_types or scalar_types else None
    arrays, scalars = np.result_type(*array_types), np.result_type(*scalar_types)
    kinds = "buifcSUVOMm"
    return np.promote_types(arrays, scalars) if kinds.index(scalars.kind) > kinds.index(arrays.kind) else arrays


def issubclass_(arg1: Any, arg2: Any) -> bool:
    try:
        return issubclass(arg1, arg2)
    except TypeError:
        return False


def obj2sctype(rep: Any, default: Any = None) -> Any:
    if issubclass_(rep, np.generic):
        return rep
    try:
        return (rep.dtype if isinstance(rep, np.ndarray) else np.dtype(rep)).type
    except (TypeError, ValueError):
        return default


def issubsctype(arg1: Any, arg2: Any) -> bool:
    return issubclass(obj2sctype(arg1), obj2sctype(arg2))


def issctype(rep: Any) -> bool:
    return isinstance(rep, (type, np.dtype)) and obj2sctype(rep) not in (None, np.object_)


def sctype2char(sctype: Any) -> str:
    scalar = obj2sctype(sctype)
    if scalar is None:
        raise ValueError(f"{sctype!r} is not a type that NumPy knows")
    return np.dtype(scalar).char


def maximum_sctype(t: Any) -> Any:
    scalar = obj2sctype(t)
    if scalar is None:
        return t
    family = {"i": "int", "u": "uint", "f": "float", "c": "complex"}.get(np.dtype(scalar).kind)
    return sctypes[family][-1] if family else scalar
