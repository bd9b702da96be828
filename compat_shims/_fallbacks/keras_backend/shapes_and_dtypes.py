"""A Keras tensor's shape and dtype, with the attributes of TensorFlow's.

A tuple or a string cannot be watched for missing attributes. So code that goes on to read one of those gets a
subclass that has them, and all other code gets the plain value.
"""

import dis
import sys
from functools import lru_cache
from typing import Any, FrozenSet

from compat_shims.toolkit import note, resolve

ID = "keras.KerasTensor.tensor_interface"
_SHAPE_WORDS = frozenset(
    "as_list ndims num_elements is_fully_defined is_compatible_with assert_is_compatible_with assert_has_rank "
    "with_rank with_rank_at_least with_rank_at_most merge_with rank dims concatenate value".split()
)
_DTYPE_WORDS = frozenset("base_dtype as_numpy_dtype is_floating is_integer is_complex is_bool name min max".split())
# These mean other things too, so they count only straight after the lookup.
_EVERYDAY_WORDS = frozenset("rank dims concatenate value name min max".split())
_PASSED_OVER = ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_FAST", "BINARY_SUBSCR", "BINARY_SLICE", "BUILD_SLICE", "EXTENDED")


class _Size(int):
    """TensorFlow 1's Dimension."""

    @property
    def value(self) -> int:
        note(ID)
        return int(self)


class _Shape(tuple):  # type: ignore[type-arg]
    def __getattr__(self, name: str) -> Any:
        if name not in _SHAPE_WORDS:
            raise AttributeError(f"'tuple' object has no attribute {name!r}")
        note(ID)
        return getattr(resolve("tensorflow.TensorShape")(tuple(self)), name)

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        if isinstance(key, slice):
            return shape_for(part, sys._getframe(1))
        return _Size(part) if part is not None and _reads(sys._getframe(1), frozenset(["value"])) else part

    def __reduce__(self) -> Any:
        return tuple, (tuple(self),)


class _Dtype(str):
    def __getattr__(self, name: str) -> Any:
        if name not in _DTYPE_WORDS or not _reads(sys._getframe(1), _DTYPE_WORDS, just_now=True):
            raise AttributeError(f"'str' object has no attribute {name!r}")
        note(ID)
        return getattr(resolve("tensorflow.as_dtype")(str(self)), name)

    def __reduce__(self) -> Any:
        return str, (str(self),)


def shape_for(shape: Any, frame: Any) -> Any:
    return _Shape(shape) if _reads(frame, _SHAPE_WORDS) else shape


def dtype_for(dtype: str, frame: Any) -> str:
    return _Dtype(dtype) if _reads(frame, _DTYPE_WORDS) else dtype


def _reads(frame: Any, words: FrozenSet[str], just_now: bool = False) -> bool:
    named = words.intersection(frame.f_code.co_names)
    if not named or frame.f_globals.get("__name__", "").startswith("keras.src."):
        return False
    return just_now or bool(named - _EVERYDAY_WORDS) or _next_attribute(frame.f_code, frame.f_lasti) in named


@lru_cache(maxsize=1024)
def _next_attribute(code: Any, offset: int) -> Any:
    """The attribute that is read from the current value, or from an item of it."""
    for each in dis.get_instructions(code):
        is_subscript = each.opname == "BINARY_OP" and each.argrepr == "[]"
        if each.offset > offset and not is_subscript and not each.opname.startswith(_PASSED_OVER):
            return each.argval if each.opname in ("LOAD_ATTR", "LOAD_METHOD") else None
    return None
