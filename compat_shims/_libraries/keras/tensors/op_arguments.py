"""An operation's arguments, with its Keras tensors taken out and put back, in memory and in a saved model."""

from typing import Any, Callable, List, NamedTuple

import keras
import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.optimizers.state.slots import plain_variable


class Slot(NamedTuple):
    """The place of one Keras tensor."""

    number: int


def mapped(function: Callable[[Any], Any], value: Any) -> Any:
    """Unlike the libraries' own walkers, this one looks inside slices."""
    if type(value) in (list, tuple):
        return type(value)(mapped(function, each) for each in value)
    if isinstance(value, dict):
        return {key: mapped(function, each) for key, each in value.items()}
    if isinstance(value, slice):
        return slice(*mapped(function, (value.start, value.stop, value.step)))
    if isinstance(value, list) or (isinstance(value, tuple) and not isinstance(value, Slot)):
        items = mapped(function, list(value))
        return type(value)(*items) if hasattr(value, "_fields") else items if isinstance(value, list) else tuple(items)
    return function(value)


def leaves(value: Any) -> List[Any]:
    found: List[Any] = []
    mapped(found.append, value)
    return found


def is_symbolic(value: Any) -> bool:
    return isinstance(value, keras.KerasTensor)


def symbolic_in(*values: Any) -> List[Any]:
    return [each for each in leaves(values) if is_symbolic(each)]


def plain_variables(value: Any) -> Any:
    return mapped(plain_variable, value)


class Template:
    """Not a container, so that a layer which holds one does not take the variables in it for its own."""

    def __init__(self, value: Any) -> None:
        numbers = iter(range(len(symbolic_in(value))))
        self.value = mapped(lambda each: Slot(next(numbers)) if is_symbolic(each) else each, value)

    def filled(self, tensors: List[Any]) -> Any:
        return plain_variables(
            mapped(lambda each: tensors[each.number] if isinstance(each, Slot) else each, self.value)
        )


def to_json(value: Any) -> Any:
    if isinstance(value, Slot):
        return ["slot", value.number]
    if isinstance(value, tf.TensorShape):
        value = value.as_list()
    if isinstance(value, (list, tuple)):
        return ["list" if isinstance(value, list) else "tuple", [to_json(each) for each in value]]
    if isinstance(value, dict):
        return ["dict", [to_json(each) for each in value.items()]]
    if isinstance(value, slice):
        return ["slice", [to_json(each) for each in (value.start, value.stop, value.step)]]
    if isinstance(value, tf.DType):
        return ["dtype", value.name]
    if value is Ellipsis:
        return ["ellipsis", None]
    if isinstance(value, (np.ndarray, np.generic)) or hasattr(value, "numpy"):
        array = np.asarray(value)
        return ["array", [array.tolist(), array.dtype.name]]
    if value is None or isinstance(value, (bool, int, float, str)):
        return ["plain", value]
    raise TypeError(f"compat_shims: an operation with the argument {value!r} cannot be saved. Put it in a layer.")


def from_json(saved: Any) -> Any:
    kind, content = saved
    makers: Any = {"list": list, "tuple": tuple, "dict": dict, "slice": lambda parts: slice(*parts)}
    if kind in makers:
        return makers[kind]([from_json(each) for each in content])
    makers = {"slot": Slot, "dtype": tf.as_dtype, "ellipsis": lambda _: ..., "array": lambda parts: np.array(*parts)}
    return content if kind == "plain" else makers[kind](content)
