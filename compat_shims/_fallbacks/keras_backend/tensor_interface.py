"""What a Keras tensor had from TensorFlow's. It loads with Keras, so it stays light."""

import sys
from typing import Any

from compat_shims._fallbacks.keras_backend.shapes_and_dtypes import ID, dtype_for, shape_for
from compat_shims.toolkit import Change, caller_code, caller_era, note, resolve


def get_shape(tensor: Any) -> Any:
    return resolve("tensorflow.TensorShape")(tensor._shape)


def set_shape(tensor: Any, shape: Any) -> None:
    tensor._shape = tuple(get_shape(tensor).merge_with(shape))


class _KerasShape:
    def __get__(self, tensor: Any, cls: Any = None) -> Any:
        return self if tensor is None else tensor._shape


keras_shape = _KerasShape()


def install(change: Change) -> None:
    tensor_class = sys.modules["keras"].KerasTensor
    real = {name: getattr(tensor_class, name) for name in ("shape", "dtype", "__getitem__", "__iter__")}

    def shape(tensor: Any) -> Any:
        return shape_for(real["shape"].__get__(tensor), sys._getframe(1))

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
        return _sliced(tensor, key)

    def iterate(tensor: Any) -> Any:
        if not tensor._shape or tensor._shape[0] is None or not _is_users(sys._getframe(1)):
            return real["__iter__"](tensor)
        note(ID)
        return (tensor[index] for index in range(tensor._shape[0]))

    def equals(tensor: Any, other: Any) -> Any:
        if type(other) not in (int, float) or not _is_users(sys._getframe(1)) or not _compares_elements():
            return NotImplemented
        note(ID, "`==` compares the elements of a Keras tensor with a number.")
        return resolve("keras.ops.equal")(tensor, other)

    for name, function in (("shape", shape), ("dtype", dtype)):
        if isinstance(real[name], property):
            change.set(tensor_class, name, real[name].getter(function))
    change.set(tensor_class, "__getitem__", getitem)
    change.set(tensor_class, "__iter__", iterate)
    change.set(tensor_class, "__eq__", equals)
    # With this, `array * tensor` is left to the tensor.
    change.set(tensor_class, "__array_priority__", property(_outranks_arrays))


def _outranks_arrays(tensor: Any) -> int:
    note(ID)
    return 100


def _sliced(tensor: Any, key: Any) -> Any:
    from compat_shims._fallbacks.keras_backend import op_layers

    note(ID)
    return op_layers.apply(resolve("tensorflow.__operators__.getitem"), tensor, key)


def _is_users(frame: Any) -> bool:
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
