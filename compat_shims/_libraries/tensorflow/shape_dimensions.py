"""Indexing a shape gives old code Dimension objects, and everybody else plain numbers."""

import ast
import linecache
import re
import sys
from typing import Any, Callable, Dict, Optional, Tuple

from compat_shims._libraries.tensorflow.execution_mode import survey, switches
from compat_shims._libraries.tensorflow.shared import ages
from compat_shims._libraries.tensorflow.shared.operators import replace_operator
from compat_shims.shim import Patch
from compat_shims.toolkit import Change, Code, Program, frame_code, kept, program_of

Convert = Callable[[Optional[int]], Any]

# These index a shape only on behalf of their caller.
_GO_BETWEENS = ("numpy.", "tensorflow.python.autograph.")
_ARITHMETIC = "add radd sub rsub mul rmul floordiv rfloordiv mod rmod".split()


class _Conversions(Dict[Tuple[Code, bool], Optional[Convert]]):
    """What each file gets, by whether execution is eager."""


def give_to_old_code(change: Change) -> None:
    if change.code is None or not (ages.is_old(change.code) or program_of(change.code).first(_has_reader)):
        return
    import tensorflow as tf

    kept(_Conversions).clear()
    replace_operator(change, tf.TensorShape, "__getitem__", _item)
    replace_operator(change, tf.TensorShape, "__iter__", _items)


def _item(change: Change, original: Any, shape: Any, key: Any) -> Any:
    size = original(shape, key)
    convert = _conversion_for_caller(change) if size is None or type(size) is int else None
    return convert(size) if convert else size


def _items(change: Change, original: Any, shape: Any) -> Any:
    convert = _conversion_for_caller(change) if shape._v2_behavior else None
    return iter([convert(size) for size in original(shape)]) if convert else original(shape)


def _conversion_for_caller(change: Change) -> Optional[Convert]:
    frame = sys._getframe(3)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(_GO_BETWEENS):
        frame = frame.f_back
    if frame.f_globals.get("__name__", "").startswith(("tensorflow.", "keras.", "compat_shims.")):
        return None
    code, known = frame_code(frame), kept(_Conversions)
    key = code, switches.is_eager_by_default()
    convert = known[key] if key in known else known.setdefault(key, _conversion(change, *key))
    if convert is _number_with_value and _asks_for_value(code, linecache.getline(code.file, frame.f_lineno)):
        change.note()
        return _value_holder
    return convert


def _asks_for_value(code: Code, line: str) -> bool:
    """On this line, or later through the name that it assigns."""
    assigned = re.match(r"\s*(\w+) = ", line)
    return ".value" in line or bool(assigned and code.mentions(assigned.group(1) + ".value"))


def _conversion(change: Change, code: Code, is_eager: bool) -> Optional[Convert]:
    if not ages.is_old(code):
        return _number_with_value if _reads_value_of_shape(code) else None
    if not is_eager and not any(survey.Survey(codes=codes).line("keras_layers") for codes in (None, [code])):
        change.note()
        return _dimension
    return _number_with_value if code.mentions(".value") else None


def _has_reader(program: Program, code: Code) -> bool:
    """A helper that is handed a shape need not import TensorFlow, so each file of the program is asked."""
    return _reads_value_of_shape(code)


def _reads_value_of_shape(code: Code) -> bool:
    if not code.mentions("].value"):
        return False
    if code.facts is None:
        return bool(re.search(r"shape\w*(\(\))?\[[^]]*\]\.value\b", code.text))
    owners = (node.value for node in code.facts.attributes.get("value", ()))
    return any(isinstance(owner, ast.Subscript) and "shape" in ast.dump(owner.value) for owner in owners)


def _dimension(size: Optional[int]) -> Any:
    return sys.modules["tensorflow"].compat.v1.Dimension(size)


def _number_with_value(size: Optional[int]) -> Any:
    return size if size is None else _Size(size)


def _value_holder(size: Optional[int]) -> Any:
    return _dimension(size) if size is None else _Size(size)


class _Size(int):
    """For code that reads `.value` but also hands sizes to Keras 3 or eager code, where only an int will do."""

    __slots__ = ()

    @property
    def value(self) -> int:
        return int(self)

    def __reduce__(self) -> Any:
        return int, (int(self),)


def _keeping_value(operator: Any) -> Any:
    def method(self: int, other: Any) -> Any:
        result = operator(self, other)
        return _Size(result) if type(result) is int else result

    return method


for _name in _ARITHMETIC:
    setattr(_Size, f"__{_name}__", _keeping_value(getattr(int, f"__{_name}__")))
# Keras tells an integer by the name of its type.
_Size.__name__ = "int"

SHIMS = [
    Patch(
        "tf.TensorShape.dimensions",
        give_to_old_code,
        reason="Indexing a shape gave a Dimension in TensorFlow 1, and gives an int or None now.",
        fix="write shape[i] for shape[i].value",
        symptom="'int' object has no attribute 'value'",
        per_file=True,
        versions=">=2.0",
    )
]
