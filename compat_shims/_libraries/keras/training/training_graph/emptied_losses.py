"""A program that compiles a model again, and adds its losses again, first emptied the model's list of them."""

from typing import Any

import keras

from compat_shims._libraries.keras.layers.added_losses import side_outputs
from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import Change


class _Losses:
    """With no `__get__`, reading goes straight to the model's own dict."""

    def __init__(self, change: Change) -> None:
        self.change = change

    def __set__(self, model: Any, value: Any) -> None:
        # Keras makes the first assignment, and no other.
        is_emptied = internals.losses.name in vars(model) and isinstance(value, list) and not value
        internals.losses.override(model, value)
        if is_emptied:
            had_functions = vars(model).pop(internals.get_own_losses.name, None) is not None
            if side_outputs.remove(model, lambda layer: layer.metric_name is None) or had_functions:
                self.change.note()


def install(change: Change) -> None:
    if internals.losses.confirmed() not in vars(keras.Model):
        change.set(keras.Model, internals.losses.name, _Losses(change))
