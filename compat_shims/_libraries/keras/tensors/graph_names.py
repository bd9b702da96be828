"""A Keras tensor was named after the layer that made it, and had the operation that gave it."""

import sys
from typing import Any, NamedTuple

from compat_shims._libraries.keras.shared import age, any_keras_3, callers, internals
from compat_shims.toolkit import Change, program_era, resolve


class Operation(NamedTuple):
    """Which of TensorFlow's operations would end a layer is not known before the layer runs."""

    name: str
    type: str


def _operation(tensor: Any) -> Operation:
    layer, call, _ = internals.keras_history(tensor)
    if isinstance(layer, resolve("keras.layers.InputLayer")):
        return Operation(layer.name, "Placeholder")
    scope = f"{layer.name}_{call}" if call else layer.name
    return Operation(scope + "/Identity", "Identity")


op = property(_operation)


def install(change: Change) -> None:
    code, tensor_class = change.code, resolve("keras.KerasTensor")
    if code is None or not code.mentions(".name") or not program_era("keras").is_old():
        return
    plain = any_keras_3.as_property(tensor_class, "name")

    def name(tensor: Any) -> Any:
        given, history = plain.__get__(tensor), internals.keras_history.get(tensor)
        if history is None or not given.startswith("keras_tensor") or age.of(history[0]) is None:
            return given
        if callers.is_in_a_library(sys._getframe(1)) or _operation(tensor).type == "Placeholder":
            return given
        change.note()
        return f"{_operation(tensor).name}:{history[2]}"

    if "name" not in vars(tensor_class):
        change.set(tensor_class, "name", plain.getter(name))
