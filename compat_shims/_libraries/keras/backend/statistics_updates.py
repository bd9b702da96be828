"""A model's `updates` were the steps of its moving statistics, which a `K.function` took only if it was given them."""

from typing import Any, List

import keras

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.graph_mode import built_a_graph
from compat_shims.toolkit import require


class StatisticsUpdate:
    """Keras 3's layer makes the assignment as it runs, so this only tells `K.function` not to take it back."""

    needs = ()

    def __init__(self, weight: Any) -> None:
        self.weight = weight

    def apply(self, values: Any) -> None:
        """Nothing is left to do."""


def statistics(layer: Any) -> List[Any]:
    return [each for each in layer.non_trainable_weights if each.name.startswith("moving_")]


def updates_of(layer: Any) -> List[StatisticsUpdate]:
    if not built_a_graph(age.current()) or not require("tensorflow").executing_eagerly():
        return []
    norms = (each for each in internals.all_layers(layer) if isinstance(each, keras.layers.BatchNormalization))
    return [
        StatisticsUpdate(weight) for each in norms if each.trainable and layer.trainable for weight in statistics(each)
    ]
