"""In Keras 2 a frozen model hid the weights of all its layers, and standalone Keras left their own flags alone."""

import sys
from functools import partial
from typing import Any, List, Set

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.shim import Adapt, Patch
from compat_shims.toolkit import Call, Change

# What old code last assigned. The flag itself is put back as it was at compile() while a step is traced.
_ASSIGNED = "_assigned_trainable"


def old_trainable(change: Change) -> None:
    from keras.layers import Layer

    inherited = vars(Layer)["__setattr__"]
    if change.code is None or not age.CodeAge(change.code).is_old or inherited.__module__ == __name__:
        return

    # What follows runs for every layer, old or not, and so must not be installed where it cannot work.
    for row in (internals.layers, internals.flatten_layers, internals.trainable, internals.trainable_variables):
        row.confirmed()

    # The property's setter is too late: an assignment of the present value never reaches it.
    # This is wrapped by hand, as it takes every assignment to every layer and has to see the frame that makes it.
    def set_attribute(layer: Any, name: str, value: Any) -> None:
        if name == "trainable" and internals.layers.get(layer) is not None:
            frame = sys._getframe(1)
            caller = age.CodeAge(toolkit.frame_code(frame))
            if caller.is_old and not frame.f_globals.get("__name__", "").startswith("keras."):
                return _assign(change, caller, layer, bool(value))
            if value != layer.trainable:
                vars(layer).pop(_ASSIGNED, None)
        return inherited(layer, name, value)

    change.set(Layer, "__setattr__", set_attribute)
    for kind in ("weights", "variables"):
        for name, read in ((f"trainable_{kind}", _trainable), (f"non_trainable_{kind}", partial(_not_trainable, kind))):
            original = vars(Layer)[name]
            change.set(Layer, name, original.getter(partial(read, change, original.fget)))


def _assign(change: Change, caller: age.CodeAge, layer: Any, value: bool) -> None:
    from keras import Model

    inner = {each.trainable for each in internals.all_layers(layer, include_self=False)}
    is_repeated = layer.trainable == value
    # A new model that is made from this one's tensors holds its layers, but not its flag.
    facts = toolkit.caller_code("keras").facts
    is_cut_open = facts is not None and not {"output", "outputs"}.isdisjoint(facts.attributes)
    matters = layer.trainable and (False in inner or (is_cut_open and not value))
    is_model = isinstance(layer, Model)
    is_standalone = caller.is_standalone_before("2.4", "The reach of model.trainable" if is_model and matters else "")
    # Keras 3 passes on a new value, and no other.
    if inner - {value} and is_repeated != (is_standalone and is_model):
        change.note(because=caller.because())
    _set_flags(layer, value, is_standalone)


def _set_flags(layer: Any, value: bool, is_standalone: bool) -> None:
    from keras import Model

    keeps_to_itself = is_standalone and isinstance(layer, Model)
    if keeps_to_itself and _ASSIGNED not in vars(layer):
        around(layer, "call", partial(_call_without_updates, layer))
    internals.trainable.set(layer, value)
    vars(layer)[_ASSIGNED] = value
    for variable in internals.trainable_variables(layer):
        variable.trainable = value
    for inner in () if keeps_to_itself else internals.layers(layer):
        _set_flags(inner, value, is_standalone)


def _call_without_updates(model: Any, original: Any, *args: Any, **kwargs: Any) -> Any:
    """A frozen model's moving statistics stood still."""
    from keras.layers import BatchNormalization

    layers = () if vars(model).get(_ASSIGNED, True) else internals.all_layers(model)
    held = [each for each in layers if isinstance(each, BatchNormalization) and each.trainable]
    for each in held:
        internals.trainable.set(each, False)
    try:
        return original(*args, **kwargs)
    finally:
        for each in held:
            internals.trainable.set(each, True)


def _trainable(change: Change, original: Any, layer: Any) -> List[Any]:
    variables, hidden = original(layer), _hidden(layer)
    kept = [each for each in variables if id(each) not in hidden]
    if len(kept) < len(variables):
        change.note()
    return kept


def _not_trainable(kind: str, change: Change, original: Any, layer: Any) -> List[Any]:
    fixed = _hidden(layer).union(map(id, original(layer)))
    return [each for each in getattr(layer, kind) if id(each) in fixed]


def _hidden(layer: Any) -> Set[int]:
    """The variables that can be reached only through a layer that old code froze."""
    shown: Set[int] = set()
    hidden: Set[int] = set()
    pending = [layer]
    while pending:
        each = pending.pop()
        if _ASSIGNED in vars(each) and not each.trainable:
            hidden.update(map(id, each.variables))
        else:
            shown.update(map(id, internals.trainable_variables(each)))
            pending.extend(internals.layers(each))
    return hidden - shown


def regularization_losses(call: Call) -> Any:
    """Keras 2 counted the penalties of frozen weights too."""
    losses = call.proceed()
    if age.of(call.instance):
        frozen = [weight for weight in call.instance.non_trainable_weights if weight.regularizer is not None]
        if frozen:
            call.note()
            losses += [weight.regularizer(weight) for weight in frozen]
    return losses


SHIMS = [
    Patch(
        "keras.layers.Layer.trainable",
        old_trainable,
        mentioning="trainable",
        per_file=True,
        versions=">=3",
        reason="No layer of a frozen model trained. Setting a model's flag reached all its layers in tf.keras, even if "
        "it was the same, and none in standalone Keras.",
        fix="leave the model trainable, and set `trainable` on each of its layers",
    ),
    Adapt(
        "keras.layers.Layer._get_regularization_losses",
        regularization_losses,
        changed="3.0",
        reason="The loss included the penalties of frozen weights.",
        fix="remove the regularizers of frozen layers",
        silent=True,
        for_old_code=True,
    ),
]
