"""Calling a layer the old way."""

from typing import Any, List

import keras
import numpy as np
from keras.src.backend.common import global_state

from compat_shims._libraries.keras.layers.calling import conversion, positions
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.moved_helpers import get_keras_mask
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.toolkit import Call, is_running

_RECURRENT = (keras.layers.RNN, keras.layers.Bidirectional)

_TAKES_NONE = is_running("keras", ">=3.5")


def call_layer(call: Call) -> Any:
    layer, kwargs = call.instance, call.kwargs
    is_old = age.of(layer) is not None
    if not call.args:
        positions.rename_input(call)
    elif is_old and len(call.args) > 1:
        positions.name_arguments(call)
    if len(call.args) > 1:
        _name_values(call)
    if call.args and isinstance(call.args[0], (list, tuple, dict)) and isinstance(layer, keras.Function):
        _arrays_as_tensors(call)
    if not is_old:
        return call.proceed()
    if "training" in kwargs and kwargs["training"] is None and "training" not in _required(layer):
        del kwargs["training"]
    if isinstance(layer, _RECURRENT):
        _recurrent_inputs(call)
    elif isinstance(layer, keras.Function) and call.args and type(call.args[0]) is list and len(call.args[0]) == 1:
        if isinstance(layer.input, keras.KerasTensor):
            # Keras 3 takes the list too, but warns of it at each trace.
            call.args = (call.args[0][0], *call.args[1:])
    elif call.args and is_users(type(layer).call):
        _mask_of_first_input(call)
    conversion.convert(call)
    context = global_state.get_global_attribute("current_call_ctx")
    mode = getattr(context, "training", None)
    try:
        outputs = call.proceed()
    finally:
        if getattr(context, "training", None) is not mode:
            call.note("training= holds for the one call, and not for the layers after it.")
            context.training = mode
    return list(outputs) if isinstance(layer, _RECURRENT) and isinstance(outputs, tuple) else outputs


def _arrays_as_tensors(call: Call) -> None:
    """A model converts its inputs only after Keras 3 has refused arrays beside tensors."""
    inputs = keras.tree.flatten(call.args[0])
    if any(isinstance(each, np.ndarray) for each in inputs) and any(map(keras.ops.is_tensor, inputs)):
        call.note("Converting the arrays that a model is given beside tensors.")
        tensors = [keras.ops.convert_to_tensor(each) if isinstance(each, np.ndarray) else each for each in inputs]
        call.args = (keras.tree.pack_sequence_as(call.args[0], tensors), *call.args[1:])


def _required(layer: Any) -> List[str]:
    return [name for name, each in internals.call_signature(layer).parameters.items() if each.default is each.empty]


def _name_values(call: Call) -> None:
    """Keras 3 takes only tensors by position, and adds `training` and `mask` as keywords regardless."""
    layer, args = call.instance, call.args
    parameters = list(internals.call_signature(layer).parameters.values())[: len(args)]
    if len(parameters) < len(args) or any(each.kind is not each.POSITIONAL_OR_KEYWORD for each in parameters):
        return
    for index in range(1, len(args)):
        name, leaves = parameters[index].name, keras.tree.flatten(args[index])
        is_refused = not all(map(_may_be_positional, leaves)) and not internals.allow_non_tensor_positional_args(layer)
        if is_refused or name == "training" or (name.endswith("mask") and args[index] is None):
            if is_refused or args[index] is not None:
                call.note("Passing what is not a tensor as a keyword.")
            call.kwargs.update((each.name, value) for each, value in zip(parameters[index:], args[index:]))
            call.args = args[:index]
            return


def _may_be_positional(value: Any) -> bool:
    if value is None:
        return _TAKES_NONE
    return isinstance(value, (keras.KerasTensor, np.ndarray)) or keras.ops.is_tensor(value)


def _recurrent_inputs(call: Call) -> None:
    kwargs = call.kwargs
    if "inputs" in kwargs and not call.args:
        call.args = (kwargs.pop("inputs"),)
    if len(call.args) == 1 and isinstance(call.args[0], list) and kwargs.get("initial_state") is None:
        call.note("The tensors after a recurrent layer's first input are its initial state.")
        kwargs["initial_state"] = call.args[0][1:] or None
        call.args = (call.args[0][0],)
    elif not call.args and "sequences" in kwargs:
        call.args = (kwargs.pop("sequences"),)
    mask = get_keras_mask(call.args[0]) if call.args and kwargs.get("initial_state") is not None else None
    if mask is not None and kwargs.get("mask") is None:
        call.note("A recurrent layer with an initial state still gets the mask of its input.")
        kwargs["mask"] = mask


def _mask_of_first_input(call: Call) -> None:
    """Keras 3 fills in `mask` only if there is one tensor argument, and `**kwargs` of None count as a second."""
    has_others = len(call.args) > 1 or any(name != "training" for name in call.kwargs)
    if not has_others or "mask" in call.kwargs:
        return
    if "mask" in list(internals.call_signature(call.instance).parameters)[len(call.args) :]:
        masks = keras.tree.map_structure(get_keras_mask, call.args[0])
        if any(each is not None for each in keras.tree.flatten(masks)):
            call.note("A layer with further arguments still gets the mask of its first.")
            call.kwargs["mask"] = masks
