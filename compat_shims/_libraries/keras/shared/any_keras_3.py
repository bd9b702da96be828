"""One way to do what the early releases of Keras 3 do otherwise than the later ones."""

import sys
from typing import Any

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import internals


def weight_class() -> Any:
    """Before Keras 3.7, keras.Variable was a subclass that Keras itself did not use."""
    return sys.modules["keras.src.backend"].Variable


def is_weight(value: Any) -> bool:
    return isinstance(value, weight_class())


def weight_from(value: Any, **options: Any) -> Any:
    """A weight that starts at a tensor's value, or that stands for a tf.Variable. Keras copied that until 3.10."""
    weight = sys.modules["keras"].Variable(value, **options)
    if hasattr(value, "assign"):
        internals.variable_value.set(weight, value)
    return weight


def name_scope(layer: Any) -> Any:
    """The scope in which a layer makes its weights."""
    if toolkit.is_running("keras", internals.open_name_scope.versions):
        return internals.open_name_scope(layer)()
    return toolkit.resolve("keras.src.backend.name_scope")(layer.name, caller=layer)


def set_takes_training(layer: Any, takes: bool) -> None:
    """Have Keras pass `training=` to a layer's call(), or not."""
    internals.call_has_training_arg.override(layer, takes)
    if toolkit.is_running("keras", internals.call_has_context_arg.versions):
        internals.call_has_context_arg(layer)["training"] = takes


def as_property(cls: type, name: str) -> property:
    """Early releases of Keras 3 have plain attributes where later ones have properties."""

    def store(holder: Any, value: Any) -> None:
        vars(holder)[name] = value

    return getattr(cls, name, property(lambda holder: vars(holder)[name], store))
