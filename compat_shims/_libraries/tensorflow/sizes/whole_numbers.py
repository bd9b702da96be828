"""A flag or a quotient as a size. Every shape is made of Dimensions, so one place serves them all."""

import functools
from numbers import Real
from typing import Any, Optional

import numpy as np
from tensorflow.python.framework.tensor_shape import Dimension

from compat_shims.toolkit import Change, caller_era, kept

_CONVERTIBLE = (Real, str, bytes, np.bool_, np.ndarray)
_USUAL = (int, type(None), Dimension)


class _Patched:
    is_done = False


def accept(change: Change) -> None:
    if kept(_Patched).is_done:
        return
    kept(_Patched).is_done = True
    original = Dimension.__init__

    @functools.wraps(original)
    def __init__(self: Any, value: Any) -> None:
        size = None if type(value) in _USUAL else _whole_number(value)
        if size is not None and caller_era("tensorflow").precedes("2.0"):
            change.note()
            value = size
        original(self, value)

    __init__.autograph_info__ = None  # type: ignore[attr-defined]
    change.set(Dimension, "__init__", __init__)


def _whole_number(value: Any) -> Optional[int]:
    """None for what TensorFlow still takes, and for what it never took."""
    if isinstance(value, np.ndarray) and value.size == 1 and (value.ndim or value.dtype.kind != "i"):
        value = value.item()
    elif not isinstance(value, _CONVERTIBLE) or (
        hasattr(value, "__index__") and not isinstance(value, (bool, np.bool_))
    ):
        return None
    try:
        size = int(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return size if isinstance(value, (str, bytes)) or size == value else None
