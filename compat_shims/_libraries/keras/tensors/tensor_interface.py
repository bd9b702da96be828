"""What a Keras tensor had from TensorFlow's. It loads with Keras, so it stays light.

A shape is now a tuple and a dtype a string, which cannot be watched for missing attributes. So code that goes on to
read one of TensorFlow's gets a subclass that has them, and all other code gets the plain value.
"""

import dis
import sys
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, Callable, FrozenSet

from compat_shims._libraries.keras.shared import any_keras_3, internals
from compat_shims.toolkit import Change, caller_code, caller_era, is_running, resolve

_SHAPE_WORDS = frozenset(
    "as_list ndims num_elements is_fully_defined is_compatible_with assert_is_compatible_with assert_has_rank "
    "with_rank with_rank_at_least with_rank_at_most merge_with rank dims concatenate value".split()
)
_DTYPE_WORDS = frozenset("base_dtype as_numpy_dtype is_floating is_integer is_complex is_bool name min max".split())
# These mean other things too, so they count only straight after the lookup.
_EVERYDAY_WORDS = frozenset("rank dims concatenate value name min max".split())
_PASSED_OVER = ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_FAST", "BINARY_SUBSCR", "BINARY_SLICE", "BUILD_SLICE", "EXTENDED")


class _Logged:
    """`install` lends this its `Change.note`. It is on the class, as libraries copy a shape by its type."""

    _note: Callable[[], object] = bool


class _Size(_Logged, int):
    """TensorFlow 1's Dimension."""

    @property
    def value(self) -> int:
        self._note()
        return int(self)


class _Shape(_Logged, tuple):  # type: ignore[type-arg]
    def __getattr__(self, name: str) -> Any:
        if name not in _SHAPE_WORDS:
            raise AttributeError(f"'tuple' object has no attribute {name!r}")
        self._note()
        return getattr(resolve("tensorflow.TensorShape")(tuple(self)), name)

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        if isinstance(key, slice):
            return _shape_for(part, sys._getframe(1))
        return _Size(part) if part is not None and _reads(sys._getframe(1), frozenset(["value"])) else part

    def __reduce__(self) -> Any:
        return tuple, (tuple(self),)


class _Dtype(_Logged, str):
    def __getattr__(self, name: str) -> Any:
        if name not in _DTYPE_WORDS or not _reads(sys._getframe(1), _DTYPE_WORDS, just_now=True):
            raise AttributeError(f"'str' object has no attribute {name!r}")
        self._note()
        return getattr(resolve("tensorflow.as_dtype")(str(self)), name)

    def __reduce__(self) -> Any:
        return str, (str(self),)


def _shape_for(shape: Any, frame: FrameType) -> Any:
    return _Shape(shape) if _reads(frame, _SHAPE_WORDS) else shape


def dtype_for(dtype: str, frame: FrameType) -> str:
    return _Dtype(dtype) if _reads(frame, _DTYPE_WORDS) else dtype


def _reads(frame: FrameType, words: FrozenSet[str], just_now: bool = False) -> bool:
    named = words.intersection(frame.f_code.co_names)
    if not named or frame.f_globals.get("__name__", "").startswith("keras.src."):
        return False
    return just_now or bool(named - _EVERYDAY_WORDS) or _next_attribute(frame.f_code, frame.f_lasti) in named


@lru_cache(maxsize=1024)
def _next_attribute(code: CodeType, offset: int) -> Any:
    """The attribute that is read from the current value, or from an item of it."""
    for each in dis.get_instructions(code):
        is_subscript = each.opname == "BINARY_OP" and each.argrepr == "[]"
        if each.offset > offset and not is_subscript and not each.opname.startswith(_PASSED_OVER):
            return each.argval if each.opname in ("LOAD_ATTR", "LOAD_METHOD") else None
    return None


def get_shape(tensor: Any) -> Any:
    return resolve("tensorflow.TensorShape")(tensor.shape)


def set_shape(tensor: Any, shape: Any) -> None:
    merged = tuple(get_shape(tensor).merge_with(shape))
    if is_running("keras", ">=3.5"):
        internals.tensor_shape.set(tensor, merged)
    else:
        tensor.shape = merged


class _KerasShape:
    def __get__(self, tensor: Any, cls: Any = None) -> Any:
        return self if tensor is None else tensor.shape


keras_shape = _KerasShape()


def install(change: Change) -> None:
    """The operators are replaced by hand, as each answers by the very frame that uses it."""
    tensor_class = sys.modules["keras"].KerasTensor
    real = {name: getattr(tensor_class, name) for name in ("__getitem__", "__iter__")}
    real.update((name, any_keras_3.as_property(tensor_class, name)) for name in ("shape", "dtype"))

    def shape(tensor: Any) -> Any:
        return _shape_for(real["shape"].__get__(tensor), sys._getframe(1))

    def dtype(tensor: Any) -> Any:
        return dtype_for(real["dtype"].__get__(tensor), sys._getframe(1))

    def getitem(tensor: Any, key: Any) -> Any:
        slices = [each for each in (key if isinstance(key, tuple) else [key]) if isinstance(each, slice)]
        if not any(isinstance(end, tensor_class) for each in slices for end in (each.start, each.stop, each.step)):
            try:
                return real["__getitem__"](tensor, key)
            except ValueError:
                # Keras 3 refuses a lone slice, an ellipsis or a tensor as the key.
                if isinstance(key, (int, str)) or not _is_users(sys._getframe(1)):
                    raise
        return _sliced(change, tensor, key)

    def iterate(tensor: Any) -> Any:
        if not tensor.shape or tensor.shape[0] is None or not _is_users(sys._getframe(1)):
            return real["__iter__"](tensor)
        change.note()
        return (tensor[index] for index in range(tensor.shape[0]))

    def equals(tensor: Any, other: Any) -> Any:
        if type(other) not in (int, float) or not _is_users(sys._getframe(1)) or not _compares_elements():
            return NotImplemented
        change.note("`==` compares the elements of a Keras tensor with a number.")
        return resolve("keras.ops.equal")(tensor, other)

    def outranks_arrays(tensor: Any) -> int:
        change.note()
        return 100

    change.set(_Logged, "_note", change.note)
    for name, function in (("shape", shape), ("dtype", dtype)):
        change.set(tensor_class, name, real[name].getter(function))
    change.set(tensor_class, "__getitem__", getitem)
    change.set(tensor_class, "__iter__", iterate)
    change.set(tensor_class, "__eq__", equals)
    # With this, `array * tensor` is left to the tensor.
    change.set(tensor_class, "__array_priority__", property(outranks_arrays))


def _sliced(change: Change, tensor: Any, key: Any) -> Any:
    from compat_shims._libraries.keras.tensors import op_layers

    change.note()
    return op_layers.apply(resolve("tensorflow.__operators__.getitem"), tensor, key)


def _is_users(frame: FrameType) -> bool:
    return not frame.f_globals.get("__name__", "").startswith(
        ("keras.", "tensorflow.", "optree", "numpy", "compat_shims")
    )


def _compares_elements() -> bool:
    """In TensorFlow 1 `==` asked for identity, as it does in Keras 3."""
    era, facts = caller_era("keras"), caller_code("keras").facts
    if era.follows("3.0") or era.precedes("2.3"):
        return False
    # With no sign of age, it is enough that the comparison is the operand of a TensorFlow operation.
    operands = [
        each
        for use in (facts.uses if facts else ())
        if use.call and use.name.startswith("tensorflow.")
        for each in use.call.args
    ]
    line = sys._getframe(2).f_lineno
    return era.is_old() or any(type(each).__name__ == "Compare" and each.lineno == line for each in operands)
