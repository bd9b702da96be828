"""Before Keras 2.3 a layer had only the weights that it added itself, or put in its lists by hand."""

from typing import Any

import keras

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.toolkit import Call, Change


def keep_lists_by_hand(change: Change) -> None:
    change.wrap("keras.layers.Layer.__setattr__", _assign_untracked)
    for name, own in [
        ("trainable_weights", internals.trainable_weights),
        ("non_trainable_weights", internals.non_trainable_weights),
    ]:
        real = vars(keras.layers.Layer)[name]
        if not isinstance(real, _OwnList):
            change.set(keras.layers.Layer, name, _OwnList(real, own))


def _is_early(layer: Any) -> bool:
    """Models have always taken on their layers."""
    if not is_users(layer) or isinstance(layer, keras.engine.network.Network):
        return False
    return (age.of(layer) or age.current()).is_standalone_before("2.3")


def _assign_untracked(call: Call) -> Any:
    name, value = call.args
    is_part = isinstance(value, keras.layers.Layer) or keras.backend.is_variable(value)
    if not is_part or not _is_early(call.instance):
        return call.proceed()
    if isinstance(value, keras.layers.Layer):
        call.note()
    return object.__setattr__(call.instance, name, value)


class _OwnList(property):
    """Gives the list itself, so that `append` has an effect, where Keras 2.3 gives a copy."""

    def __init__(self, real: Any, own: internals.Private) -> None:
        def read(layer: Any) -> Any:
            return own(layer) if _is_early(layer) and layer.trainable else real.fget(layer)

        super().__init__(read, real.fset)
