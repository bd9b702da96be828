"""Keras 2 listed the trainable weights of a layer's parts first. Keras 3 lists part after part."""

from typing import Any, List, Sequence

from compat_shims._libraries.keras.shared import age, internals
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, set_argument, warn


def set_weights(call: Call) -> Any:
    """`get_weights` keeps today's order, so only shapes can show that a list was made by Keras 2."""
    caller, values, weights = age.current(), argument(call, 0, "weights"), call.instance.weights
    if not caller.is_old or not internals.layers(call.instance) or not isinstance(values, (list, tuple)):
        return call.proceed()
    before = _old_order(call.instance, caller.is_standalone_before("2.4"))
    places = {id(weight): place for place, weight in enumerate(before)}
    if set(places) != set(map(id, weights)) or list(places) == list(map(id, weights)) or not _fits(before, values):
        return call.proceed()
    if not _fits(weights, values):
        call.note("Reading the values in Keras 2's order.", because=caller.because())
        set_argument(call, 0, "weights", [values[places[id(weight)]] for weight in weights])
    elif _brings_values_in(caller):
        warn(
            "set_weights",
            f"Keras 2 listed the weights of {call.instance.name} in another order, and the shapes fit both. Using "
            "today's order, which is wrong for values that Keras 2 gave. Move those with save_weights instead.",
        )
    return call.proceed()


def _brings_values_in(caller: age.CodeAge) -> bool:
    """Values that `get_weights` gave in this process are in today's order."""
    used = caller.code.facts.attributes if caller.code.facts else {}
    return "set_weights" in used and ("load" in used or "get_weights" not in used)


def _old_order(layer: Any, is_standalone: bool, is_nested: bool = False) -> List[Any]:
    import keras

    if not isinstance(layer, keras.Model) or (is_nested and is_standalone):
        return layer.trainable_weights + layer.non_trainable_weights
    inner = [weight for each in layer.layers for weight in _old_order(each, is_standalone, True)]
    listed = inner + internals.own_weights(layer)
    return list({id(each): each for each in listed}.values())


def _fits(weights: Sequence[Any], values: Sequence[Any]) -> bool:
    return [tuple(each.shape) for each in weights] == [tuple(getattr(each, "shape", [None])) for each in values]


SHIMS = [
    Adapt(
        "keras.layers.Layer.set_weights",
        set_weights,
        changed="3.0",
        reason="A layer that is made of layers listed all its trainable weights first.",
        fix="move weights between versions with save_weights and load_weights",
        for_old_code=True,
        symptom="is not compatible with provided weight shape",
    ),
]
