"""Calling a layer the old way. `Layer.__call__` is a hot path, so it is wrapped only once that is needed."""

import ast
from functools import wraps
from typing import Any, Dict, List, Tuple

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Change

_MODE_NAMES = ("training", "is_training", "train", "is_train", "istraining")
_change: List[Change] = []


def prepare(change: Change) -> None:
    if not _change:
        _change.append(change)
        change.on_undo(_change.clear)
    facts = change.code.facts if change.code else None
    if facts is not None and _may_pass_values_by_position(facts):
        arm()


def arm() -> None:
    from keras.layers import Layer

    if _change and not hasattr(Layer.__call__, "_takes_old_calls"):
        _change[0].set(Layer, "__call__", _wrapped(vars(Layer)["__call__"]))


def _may_pass_values_by_position(facts: Any) -> bool:
    """Whether something that the file holds in a variable is called with a mode or a constant after its input."""
    nodes = list(ast.walk(facts.tree))
    functions = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    variables = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    variables.update(node.arg for node in nodes if isinstance(node, ast.arg))
    for call in facts.calls:
        callee = call.func.value if isinstance(call.func, ast.Subscript) else call.func
        if isinstance(callee, ast.Attribute):
            is_held = callee.attr in facts.defined and callee.attr not in functions
        else:
            is_held = isinstance(callee, ast.Call) or getattr(callee, "id", "") in variables
        if is_held and any(map(_is_no_tensor, call.args[1:])):
            return True
    return False


def _is_no_tensor(node: Any) -> bool:
    name = getattr(node, "id", None) or getattr(node, "attr", "")
    return name in _MODE_NAMES or name.endswith("mask") or type(node).__name__ in ("Constant", "NameConstant", "Num")


def _wrapped(original: Any) -> Any:
    import keras
    from keras.src.backend.common import global_state, masking

    recurrent = (keras.layers.RNN, keras.layers.Bidirectional)

    @wraps(original)
    def __call__(layer: Any, *args: Any, **kwargs: Any) -> Any:
        if len(args) > 1:
            args = _named(layer, args, kwargs)
        if not age.of(layer):
            return original.__get__(layer)(*args, **kwargs)
        if "training" in kwargs and kwargs["training"] is None and "training" not in _required(layer):
            del kwargs["training"]
        if isinstance(layer, recurrent):
            args = _recurrent_inputs(args, kwargs)
            mask = masking.get_keras_mask(args[0]) if kwargs.get("initial_state") is not None else None
            if mask is not None and kwargs.get("mask") is None:
                _note("A recurrent layer with an initial state still gets the mask of its input.")
                kwargs["mask"] = mask
        context = global_state.get_global_attribute("current_call_ctx")
        mode = getattr(context, "training", None)
        try:
            outputs = original.__get__(layer)(*args, **kwargs)
        finally:
            if getattr(context, "training", None) is not mode:
                _note("training= holds for the one call, and not for the layers after it.")
                context.training = mode
        return list(outputs) if isinstance(layer, recurrent) and isinstance(outputs, tuple) else outputs

    vars(__call__)["_takes_old_calls"] = True
    return __call__


def _required(layer: Any) -> List[str]:
    return [name for name, each in layer._call_signature.parameters.items() if each.default is each.empty]


def _named(layer: Any, args: Tuple[Any, ...], kwargs: Dict[str, Any]) -> Tuple[Any, ...]:
    """Keras 3 takes only tensors by position, and adds `training` and `mask` as keywords regardless."""
    import keras
    import numpy as np

    parameters = list(layer._call_signature.parameters.values())[: len(args)]
    if len(parameters) < len(args) or any(each.kind is not each.POSITIONAL_OR_KEYWORD for each in parameters):
        return args
    for index in range(1, len(args)):
        name, leaves = parameters[index].name, keras.tree.flatten(args[index])
        has_value = not all(
            each is None or isinstance(each, (keras.KerasTensor, np.ndarray)) or keras.ops.is_tensor(each)
            for each in leaves
        )
        is_refused = has_value and not layer._allow_non_tensor_positional_args
        if is_refused or name == "training" or (name.endswith("mask") and args[index] is None):
            if is_refused or args[index] is not None:
                _note("Passing what is not a tensor as a keyword.")
            kwargs.update((each.name, value) for each, value in zip(parameters[index:], args[index:]))
            return args[:index]
    return args


def _recurrent_inputs(args: Tuple[Any, ...], kwargs: Dict[str, Any]) -> Tuple[Any, ...]:
    if "inputs" in kwargs and not args:
        args = (kwargs.pop("inputs"),)
    if len(args) == 1 and isinstance(args[0], list) and kwargs.get("initial_state") is None:
        _note("The tensors after a recurrent layer's first input are its initial state.")
        kwargs["initial_state"] = args[0][1:] or None
        return (args[0][0],)
    return args or (kwargs.pop("sequences"),)


def _note(detail: str) -> None:
    toolkit.note("keras.layers.Layer.calls", detail)
