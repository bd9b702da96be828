"""Listing and setting a layer's weights in Keras 2's order."""

import sys
from typing import Any, Dict, List, Optional, Sequence, Tuple

import keras

from compat_shims._libraries.keras.shared import age, internals
from compat_shims.toolkit import Call, Change, Rank, argument, kept, program_era, set_argument, warn

# On a layer that keeps the old order: whether that is standalone Keras's.
_MARK = "_has_standalone_order"


class _Hooks:
    are_set = False


class _Collection(List[Any]):
    """The layers that one attribute holds."""


def restore(change: Change, layer: Any, made: age.CodeAge) -> None:
    """The order is the layer's and not the caller's, so that what one file gets, another can set.

    A modern program may move values between an old layer and a new one, so there all keep today's order.
    """
    program = program_era("keras")
    if not made.is_old or not (program.is_old() or (_needs_keras_2(made) and not program.is_modern())):
        return
    vars(layer)[_MARK] = made.is_standalone_before("2.4")
    hooks = kept(_Hooks)
    if not hooks.are_set:
        hooks.are_set = True
        change.wrap("keras.layers.Layer.get_weights", _get_weights)
        change.wrap("keras.layers.Layer.set_weights", _set_weights)
        for name in ("weights", "variables"):
            _reorder_property(change, name)


def _needs_keras_2(made: age.CodeAge) -> bool:
    """A program that shows no age itself, and uses a package that cannot run on Keras 3, ran on Keras 2."""
    if age.is_loading() or not made.code.is_installed:
        return False
    return made.era.before is not None and made.era.before.rank >= Rank.PROOF


def _mark_of(layer: Any) -> Optional[bool]:
    """In such a program, a layer or model of its own goes by the old layers inside it."""
    return next((vars(each)[_MARK] for each in internals.all_layers(layer) if _MARK in vars(each)), None)


def _reorder_property(change: Change, name: str) -> None:
    inherited = vars(keras.Layer)[name]

    def in_old_order(layer: Any) -> Any:
        listed = inherited.fget(layer)
        # Keras itself, and the readers of files, count on today's order.
        if sys._getframe(1).f_globals.get("__name__", "").startswith(("keras.", "compat_shims.")):
            return listed
        weights = listed if name == "weights" else vars(keras.Layer)["weights"].fget(layer)
        places = _places(layer, weights, _mark_of(layer))
        if places is None:
            return listed
        change.note()
        # `variables` now has the states of random generators too, which go last.
        return list({id(each): each for each in [*(weights[place] for place in places), *listed]}.values())

    change.set(keras.Layer, name, inherited.getter(in_old_order))


def _get_weights(call: Call) -> Any:
    layer = call.instance
    values, places = call.proceed(), _places(layer, layer.weights, _mark_of(layer))
    if places is None:
        return values
    call.note()
    return [values[place] for place in places]


def _set_weights(call: Call) -> Any:
    """Values that fit only today's order are taken in that."""
    layer = call.instance
    values = _in_todays_order(layer, argument(call, 0, "weights"), _mark_of(layer))
    if values is not None:
        call.note()
        set_argument(call, 0, "weights", values)
    return call.proceed()


def set_by_shapes(call: Call) -> Any:
    """Where `get_weights` has today's order, only shapes can show that a list was made by Keras 2."""
    layer, caller, given = call.instance, age.current(), argument(call, 0, "weights")
    if not caller.is_old or (_mark_of(layer) is not None and kept(_Hooks).are_set):
        return call.proceed()
    values = _in_todays_order(layer, given, caller.is_standalone_before("2.4"))
    if values is not None and not _fits(layer.weights, given):
        call.note("Reading the values in Keras 2's order.", because=caller.because())
        set_argument(call, 0, "weights", values)
    elif values is not None and _brings_values_in(caller):
        warn(
            "set_weights",
            f"Keras 2 listed the weights of {layer.name} in another order, and the shapes fit both. Using "
            "today's order, which is wrong for values that Keras 2 gave. Move those with save_weights instead.",
        )
    return call.proceed()


def _brings_values_in(caller: age.CodeAge) -> bool:
    used = caller.code.facts.attributes if caller.code.facts else {}
    return "set_weights" in used and ("load" in used or "get_weights" not in used)


def _in_todays_order(layer: Any, values: Any, is_standalone: Optional[bool]) -> Optional[List[Any]]:
    """None unless the old order is another one, and the values fit it."""
    weights = layer.weights
    places = _places(layer, weights, is_standalone)
    # A list that went through numpy.save comes back as an array of objects.
    if places is None or not hasattr(values, "__len__") or not _fits([weights[place] for place in places], values):
        return None
    by_place = dict(zip(places, values))
    return [by_place[place] for place in range(len(places))]


def _fits(weights: Sequence[Any], values: Sequence[Any]) -> bool:
    return [tuple(each.shape) for each in weights] == [tuple(getattr(each, "shape", [None])) for each in values]


def _places(layer: Any, weights: Sequence[Any], is_standalone: Optional[bool]) -> Optional[List[int]]:
    """Where each weight of the old list is in today's, if the two differ in their order and in nothing else."""
    if is_standalone is None or not internals.layers(layer):
        return None
    today = {id(weight): place for place, weight in enumerate(weights)}
    before = list(dict.fromkeys(map(id, _listed(layer, is_standalone, is_nested=False))))
    return [today[key] for key in before] if set(before) == set(today) and before != list(today) else None


def _listed(layer: Any, is_standalone: bool, is_nested: bool = True) -> List[Any]:
    if is_standalone and not is_nested and isinstance(layer, keras.layers.TimeDistributed):
        return _listed(layer.layer, is_standalone, is_nested)
    if isinstance(layer, keras.Model) and not (is_standalone and is_nested):
        inner = [weight for part in _parts(layer, is_standalone) for weight in _listed_part(part, is_standalone)]
        return inner + internals.own_weights(layer)
    trained, fixed = _by_kind(layer, is_standalone)
    return trained + fixed


def _listed_part(part: Any, is_standalone: bool) -> List[Any]:
    if not isinstance(part, _Collection):
        return _listed(part[0], is_standalone)
    kinds = [_by_kind(each, is_standalone) for each in part]
    return [weight for kind in (0, 1) for each in kinds for weight in each[kind]]


def _parts(layer: Any, is_standalone: bool) -> List[List[Any]]:
    """In tf.keras, a list, tuple or dict of layers in a subclass's attribute was one part, as a layer is."""
    inner = internals.layers(layer)
    parts: Dict[int, List[Any]] = {id(each): [each] for each in inner}
    is_graph = isinstance(layer, (keras.Sequential, keras.Function))
    if is_standalone or is_graph or type(layer).__module__.startswith("keras."):
        return list(parts.values())
    unplaced = set(parts)
    for name, value in vars(layer).items():
        # Keras and TensorFlow keep their own lists of all the parts.
        if value is inner or name.startswith("_self_"):
            continue
        held = _Collection(each for each in _members(value) if id(each) in unplaced)
        unplaced.difference_update(map(id, held))
        if not isinstance(value, keras.Layer):
            parts.update(dict.fromkeys(map(id, held), held))
    return list({id(part): part for part in parts.values()}.values())


def _members(value: Any) -> List[Any]:
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value, key=str)]
    if isinstance(value, (list, tuple)):
        return [member for each in value for member in _members(each)]
    return [value] if isinstance(value, keras.Layer) else []


def _by_kind(layer: Any, is_standalone: bool) -> Tuple[List[Any], List[Any]]:
    """The old `trainable_weights` and `non_trainable_weights`. A layer's own came first, and a model's last."""
    is_model = isinstance(layer, keras.Model)
    if not layer.trainable and not is_model:
        inner = [weight for part in _parts(layer, is_standalone) for weight in _listed_part(part, is_standalone)]
        return [], internals.own_weights(layer) + inner
    parts = [_by_kind(each, is_standalone) for part in _parts(layer, is_standalone) for each in part]
    own = internals.trainable_variables(layer), internals.non_trainable_variables(layer)
    parts.insert(len(parts) if is_model else 0, own)
    trained, fixed = ([weight for part in parts for weight in part[kind]] for kind in (0, 1))
    return (trained, fixed) if layer.trainable else ([], trained + fixed)
