"""What it meant when a layer of tf.keras assigned to one of its attributes."""

import dis
import sys
from functools import partial
from typing import Any, Iterator, List

import keras

from compat_shims._libraries.keras.layers.subclasses import classes, taken_names
from compat_shims._libraries.keras.shared import age, any_keras_3, internals
from compat_shims._libraries.keras.shared.one_layer import around, unlocked
from compat_shims.toolkit import Change

_STORES = ("STORE_FAST", "STORE_DEREF")
_STATE = (keras.Layer, any_keras_3.weight_class(), keras.Metric, keras.random.SeedGenerator)


def restore(change: Change, layer: Any, made: age.CodeAge) -> None:
    if not classes.is_for_tf_keras(made) or isinstance(layer, keras.Sequential):
        return
    around(layer, internals.setattr_hook, partial(_assign, change, layer))
    _share_arguments(change, layer)
    name = internals.layers.name
    # Keras 3 lists every sublayer there, and would lose those that the subclass leaves out.
    if not made.era.precedes("2.5") and any(name in classes.names_used(layer, each) for each in ("__init__", "build")):
        taken_names.set_apart(change, type(layer), name)


def _assign(change: Change, layer: Any, original: Any, name: str, value: Any) -> Any:
    held = vars(layer).get(name)
    if name == "_activity_regularizer":
        if value is not None and layer.activity_regularizer is not value:
            change.note("_activity_regularizer is the layer's activity_regularizer.")
            layer.activity_regularizer = keras.regularizers.get(value)
    elif name == "_autocast":
        change.note("_autocast is the layer's autocast.")
        layer.autocast = value
    elif isinstance(held, keras.Layer) and held is not value and not isinstance(layer, keras.Function):
        others = [each for key, each in vars(layer).items() if key != name and key not in internals.BOOKKEEPING]
        if not any(each is held for each in _leaves([value, *others])):
            change.note("A layer that has been replaced no longer counts among the weights.")
            internals.tracker(layer).untrack(held)
    return original(name, value)


def _share_arguments(change: Change, layer: Any) -> None:
    """Keras 3 stores a copy of a list or dict, so neither the layer nor its maker sees what the other adds."""
    shared: List[Any] = []
    tracker = internals.tracker(layer)

    def track(original: Any, value: Any) -> Any:
        if not isinstance(value, (list, dict)) or not _is_an_argument(value) or _state_in(value):
            return original(value)
        change.note("A list or dict that a layer was given is kept, and not copied.")
        if not shared:
            around(layer, "build", build)
            around(layer, internals.maybe_build, before_first_call)
        shared.append(value)
        return value

    def build(original: Any, *args: Any, **kwargs: Any) -> Any:
        result = original(*args, **kwargs)
        track_all()
        return result

    def before_first_call(original: Any, call_spec: Any) -> None:
        if not layer.built:
            track_all()
        original(call_spec)

    def track_all() -> None:
        """Nothing reports a layer that is put into a plain container."""
        with unlocked(layer):
            for each in _state_in(shared):
                tracker.track(each)

    around(tracker, "track", track)


def _is_an_argument(value: Any) -> bool:
    frame: Any = sys._getframe(1)
    while frame.f_globals.get("__name__", "").startswith("compat_shims.") or frame.f_code.co_name == "__setattr__":
        frame = frame.f_back
    code = frame.f_code
    if code.co_name != "__init__" or frame.f_globals.get("__name__", "").startswith("keras."):
        return False
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    # A parameter that now holds a list of the constructor's own making is known to nobody else.
    return any(frame.f_locals.get(name) is value and not _is_assigned(code, name) for name in names)


def _is_assigned(code: Any, name: str) -> bool:
    stores = (each.argval for each in dis.get_instructions(code) if each.opname.startswith(_STORES))
    return any(name == each or (isinstance(each, tuple) and name in each) for each in stores)


def _state_in(container: Any) -> List[Any]:
    return [each for each in _leaves(container) if isinstance(each, (*_STATE, sys.modules["tensorflow"].Variable))]


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, (dict, list, tuple, set)):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _leaves(each)
    else:
        yield value
