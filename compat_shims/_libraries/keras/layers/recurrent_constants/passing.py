"""Getting the constants from a recurrent layer's call to its cells, past Keras 3's loop."""

import inspect
import threading
from functools import partial
from typing import Any, Dict, List, Optional, Sequence, Tuple

import keras

from compat_shims._libraries.keras.layers.recurrent_constants import cells_with_constants
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.moved_helpers import get_keras_mask
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Call, Change, argument

_CONSTANTS = inspect.Parameter("constants", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None)
_SHAPES = "constants_shapes"


class _Running(threading.local):
    values: Optional[Tuple[Any, ...]] = None


class _Supply:
    """What one cell is given: the shapes as it is built, and the values while its layer runs."""

    def __init__(self) -> None:
        self.shapes: List[Any] = []
        self.running = _Running()


def wrap_calls(change: Change) -> None:
    """On the classes, so that a subclass's `super().call` comes through too."""
    for name in ("RNN", "Bidirectional"):
        change.wrap(f"keras.layers.{name}.call", _call_layer)


def accept_constants(change: Change, layer: Any, count: Optional[int]) -> None:
    vars(layer)["_num_constants"] = count
    _give_default(layer)
    for cell in cells_with_constants(layer):
        if "_supply" not in vars(cell):
            supply = vars(cell)["_supply"] = _Supply()
            _give_default(cell)
            around(cell, "call", partial(_call_cell, supply))
            if (age.of(cell) or age.current()).is_standalone_before("2.4"):
                around(cell, "build", partial(_build_cell, supply))
    around(layer, internals.maybe_build, partial(_note_shapes, layer))
    around(layer, "get_config", partial(_described, layer))
    around(layer, "get_build_config", partial(_build_config, layer))
    around(layer, "build_from_config", partial(_build_from_config, layer))


def _give_default(layer: Any) -> None:
    """Keras binds a call's arguments to this signature."""
    signature = internals.call_signature(layer)
    parameters = list(signature.parameters.values())
    if "constants" in signature.parameters:
        place = list(signature.parameters).index("constants")
        parameters[place:] = [
            each.replace(default=None) if each.default is each.empty and each.kind is _CONSTANTS.kind else each
            for each in parameters[place:]
        ]
    elif all(each.kind is _CONSTANTS.kind for each in parameters):
        parameters.append(_CONSTANTS)
    internals.call_signature.override(layer, signature.replace(parameters=parameters))


def _supplies(layer: Any) -> List[_Supply]:
    return [vars(each)["_supply"] for each in internals.all_layers(layer) if "_supply" in vars(each)]


def _apart(layer: Any, states: Any, constants: Any) -> Tuple[Any, Sequence[Any]]:
    """The initial state and the constants. In a flat list of inputs, the constants came last."""
    count = vars(layer).get("_num_constants")
    if constants is None and count and isinstance(states, (list, tuple)):
        return list(states[:-count]) or None, states[-count:]
    return states, () if constants is None else constants if isinstance(constants, (list, tuple)) else [constants]


def _is_half(layer: Any) -> bool:
    """Whether a Bidirectional layer has supplied the cells already."""
    return any(supply.running.values is not None for supply in _supplies(layer))


def _note_shapes(layer: Any, original: Any, call_spec: Any) -> None:
    given = call_spec.arguments_dict
    constants = () if _is_half(layer) else _apart(layer, given.get("initial_state"), given.get("constants"))[1]
    if constants:
        _expect(layer, [each.shape for each in constants])
    original(call_spec)


def _expect(layer: Any, shapes: List[Any]) -> None:
    vars(layer)["_num_constants"] = len(shapes)
    for supply in _supplies(layer):
        supply.shapes = [tuple(shape) for shape in shapes]


def _call_layer(call: Call) -> Any:
    layer, kwargs = call.instance, call.kwargs
    if "_num_constants" not in vars(layer):
        return call.proceed()
    given = kwargs.pop("constants", None)
    states, constants = _apart(layer, kwargs.get("initial_state"), given)
    if not constants or _is_half(layer):
        return call.proceed()
    call.note()
    if "initial_state" in kwargs:
        kwargs["initial_state"] = states
    if len(call.args) < 3 and kwargs.get("mask") is None:
        # Keras 3 passes the mask only to a layer that is given a single tensor.
        kwargs["mask"] = get_keras_mask(argument(call, 0, "sequences"))
    supplies = _supplies(layer)
    for supply in supplies:
        supply.running.values = tuple(constants)
    try:
        return call.proceed()
    finally:
        for supply in supplies:
            supply.running.values = None


def _call_cell(supply: _Supply, original: Any, *args: Any, **kwargs: Any) -> Any:
    if supply.running.values is not None:
        kwargs["constants"] = supply.running.values
    return original(*args, **kwargs)


def _build_cell(supply: _Supply, original: Any, *args: Any, **kwargs: Any) -> Any:
    """Standalone Keras gave a cell the constants' shapes after that of its input. tf.keras did not."""
    shape: Any = next(iter((*args, *kwargs.values())), None)
    if not supply.shapes or not keras.tree.is_nested(shape) or keras.tree.is_nested(shape[0]):
        return original(*args, **kwargs)
    return original([tuple(shape), *supply.shapes])


def _described(layer: Any, original: Any) -> Dict[str, Any]:
    count = vars(layer)["_num_constants"]
    return {**original(), **({"num_constants": count} if count else {})}


def _build_config(layer: Any, original: Any) -> Any:
    config, shapes = original(), _supplies(layer)[0].shapes
    return {**config, _SHAPES: shapes} if config and shapes else config


def _build_from_config(layer: Any, original: Any, config: Any) -> Any:
    if config and _SHAPES in config:
        _expect(layer, config[_SHAPES])
    return original(config)
