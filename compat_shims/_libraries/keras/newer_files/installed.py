"""The public names of the Keras that is reading."""

from importlib import import_module
from typing import Any

from compat_shims._libraries.keras.newer_files import flavour
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.public_package import public_package
from compat_shims.toolkit import is_running

package: Any = import_module("tensorflow.python.keras" if flavour.is_bundled() else "keras")
is_standalone = not flavour.is_bundled() and is_running("keras", "<2.4")
keras: Any = package if is_standalone else public_package("keras")


def is_a(value: Any, *names: str, module: str = "layers") -> bool:
    """An early Keras lacks some of the classes."""
    return isinstance(value, tuple(getattr(getattr(keras, module), name, ()) for name in names))


def rename(layer: Any, name: str) -> None:
    if is_standalone:
        layer.name = name
    else:
        internals.name.replace(layer, name)


def set_own_flag(model: Any, is_trainable: bool) -> None:
    """In tf.keras, setting `trainable` would overrule that of each layer."""
    if "trainable" in vars(model):
        model.trainable = is_trainable
    else:
        internals.trainable.replace(model, is_trainable)
