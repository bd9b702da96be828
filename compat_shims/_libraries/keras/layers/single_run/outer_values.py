"""A Keras tensor that a layer's code reads from outside stands for its value in the pass that is under way."""

import sys
import traceback
from functools import lru_cache, partial
from types import MethodType
from typing import Any, Dict

import keras

from compat_shims._libraries.keras.layers.subclasses import classes
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.moved_helpers import in_symbolic_scope
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.user_functions import reads_keras_tensors
from compat_shims.toolkit import Change, warn


def supply(change: Change, layer: Any, made: CodeAge) -> None:
    has_code = isinstance(layer, keras.layers.Lambda) or classes.overrides(layer, "call")
    # A loss that is made of outer tensors is `added_losses`' to compute.
    if made.is_old and has_code and "add_loss" not in classes.names_used(layer, "call"):
        if keras.backend.backend() == "tensorflow":
            around(layer, "call", partial(_call, change, layer, lru_cache()(partial(_has_outer_tensors, layer))))


def _has_outer_tensors(layer: Any) -> bool:
    if classes.overrides(layer, "call"):
        return reads_keras_tensors(MethodType(type(layer).call, layer))
    return reads_keras_tensors(partial(layer.function, **layer.arguments))


def _call(change: Change, layer: Any, is_due: Any, original: Any, *args: Any, **kwargs: Any) -> Any:
    if not is_due():
        return original(*args, **kwargs)
    from compat_shims._libraries.keras.tensors import evaluation, op_arguments

    if op_arguments.symbolic_in(args, kwargs):
        return original(*args, **kwargs)
    value_of = _placeholder if in_symbolic_scope() else partial(_value, layer, {})
    with evaluation.standing_for(value_of, change.note):
        outputs = original(*args, **kwargs)
        return evaluation.concrete(outputs) if op_arguments.symbolic_in(outputs) else outputs


def _placeholder(tensor: Any) -> Any:
    return sys.modules["tensorflow"].compat.v1.placeholder(tensor.dtype, tensor.shape)


def _value(layer: Any, known: Dict[Any, Any], tensor: Any) -> Any:
    from compat_shims._libraries.keras.tensors import evaluation

    for key, value in evaluation.values_so_far(tensor, (frame for frame, _ in traceback.walk_stack(sys._getframe()))):
        known.setdefault(key, value)
    for node in evaluation.nodes_behind([tensor], known):
        if isinstance(node.operation, keras.Layer) and any(map(_is_random, internals.all_layers(node.operation))):
            warn(
                "keras.layers.Layer.call.outer_tensors",
                f"{layer.name} reads the output of {node.operation.name} before the model has computed it, and so gets "
                "other random numbers than the model does. Pass that tensor to the layer as an input.",
            )
    return evaluation.evaluate_with([tensor], known, None)[0]


def _is_random(layer: Any) -> bool:
    code = getattr(getattr(layer, "function", None), "__code__", None)
    names = {*classes.names_used(layer, "call"), *(code.co_names if code else ())}
    return hasattr(layer, "seed_generator") or any("random" in name or "dropout" in name for name in names)
