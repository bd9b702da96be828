"""tf.keras converted and cast a layer's first argument, and passed the others on as the very same objects."""

from typing import Any

import keras
import numpy as np

from compat_shims._libraries.keras.layers.subclasses import classes
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.moved_helpers import get_keras_mask, set_keras_mask
from compat_shims.toolkit import Call, Change

_NOTE = "note_conversion"


def restore(change: Change, layer: Any, made: age.CodeAge) -> None:
    """Keras 3's other layers count on its conversion, and so do the subclasses that call them."""
    is_plain = classes.built_in_owner(layer, "call") in (keras.Layer, keras.Model, keras.layers.MultiHeadAttention)
    if is_plain and classes.is_for_tf_keras(made) and classes.overrides(layer, "call"):
        vars(layer)[_NOTE] = change.note


def convert(call: Call) -> None:
    """Takes over from Keras for one call. A single tensor, which is the usual case, is treated alike by both."""
    layer, kwargs = call.instance, call.kwargs
    note = vars(layer).get(_NOTE)
    if note is None:
        return
    if not call.args:
        first = next(iter(internals.call_signature(layer).parameters), None)
        call.args = (kwargs.pop(first),) if first in kwargs else ()
    others = [*call.args[1:], *kwargs.values()]
    has_numbers = bool(call.args) and any(map(_is_number, keras.tree.flatten(call.args[0])))
    differs = has_numbers or any(_would_change(layer, each) for each in others)
    internals.convert_input_args.override(layer, not (differs and call.args))
    if differs and call.args:
        note()
        inputs = keras.tree.map_structure(lambda each: _input(layer, each), call.args[0])
        call.args = (inputs, *(_other(layer, each) for each in call.args[1:]))
        call.kwargs = {name: _other(layer, each) for name, each in kwargs.items()}


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float))


def _is_tensor(value: Any) -> bool:
    return isinstance(value, keras.KerasTensor) or keras.ops.is_tensor(value)


def _would_change(layer: Any, value: Any) -> bool:
    if isinstance(value, (dict, list)):
        return True
    if isinstance(value, tuple):
        return any(_would_change(layer, each) for each in value)
    if not _is_tensor(value) or not layer.autocast:
        return False
    dtype = keras.backend.standardize_dtype(value.dtype)
    return "float" in dtype and dtype != layer.input_dtype


def _input(layer: Any, value: Any) -> Any:
    mask = get_keras_mask(value)
    if _is_number(value):
        value = keras.ops.convert_to_tensor(value)
    value = layer.dtype_policy.convert_input(value, layer.autocast, layer.input_dtype)
    if mask is not None:
        set_keras_mask(value, mask)
    return value


def _other(layer: Any, value: Any) -> Any:
    """Keras 3 takes no arrays here. An operation would have given one the type of its other operand."""

    def as_tensor(each: Any) -> Any:
        return _input(layer, each) if isinstance(each, np.ndarray) else each

    has_arrays = any(isinstance(each, np.ndarray) for each in keras.tree.flatten(value))
    return keras.tree.map_structure(as_tensor, value) if has_arrays else value
