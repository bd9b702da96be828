"""A Keras 2 layer's weights in Keras 3's order, and giving them their values all at once or not at all."""

import warnings
from typing import Any, Callable, Dict, Iterator, List, Sequence, Tuple

import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.newer_files.installed import is_a, keras
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible, listed
from compat_shims._libraries.keras.shared import internals


def is_graph(layer: Any) -> bool:
    return isinstance(layer, keras.Sequential) or bool(internals.is_graph_network.get(layer))


def is_layer(value: Any) -> bool:
    return isinstance(value, keras.layers.Layer) and not is_a(value, "Metric", module="metrics")


def inner_layers(layer: Any) -> List[Any]:
    """Keras 2 lists the layers of a dictionary by their keys, and Keras 3 as they were added."""
    found = layer.layers if is_graph(layer) else layers_in(internals.tracked.get(layer, [*vars(layer).values()]))
    return list({id(each): each for each in found}.values())


def layers_in(value: Any) -> Iterator[Any]:
    if is_layer(value):
        yield value
    elif isinstance(value, (list, tuple, dict)):
        for item in [value[key] for key in value] if isinstance(value, dict) else value:
            yield from layers_in(item)


def all_layers(model: Any) -> List[Any]:
    inner = [] if lookup_of(model) is not None else inner_layers(model)
    return list({id(each): each for each in [model, *(deep for one in inner for deep in all_layers(one))]}.values())


def lookup_of(layer: Any) -> Any:
    lookup = internals.lookup_layer.get(layer, layer)
    return lookup if is_a(lookup, "StringLookup", "IntegerLookup") else None


def own_weights(layer: Any) -> List[Any]:
    """What these preprocessing layers have learnt is no weight in Keras 3."""
    if lookup_of(layer) is not None or is_a(layer, "Discretization"):
        return []
    return [
        each
        for each in internals.trainable_weights.get(layer, []) + internals.non_trainable_weights.get(layer, [])
        if isinstance(each, tf.Variable)
    ]


def owned_weights(layer: Any) -> List[Tuple[Any, Any]]:
    """Each weight under the layer, with the layer that holds it. One that is shared counts where it comes first."""
    found: Dict[int, Tuple[Any, Any]] = {}
    for owner in all_layers(layer):
        for weight in own_weights(owner):
            found.setdefault(id(weight), (owner, weight))
    return list(found.values())


def can_train(owner: Any, weight: Any) -> bool:
    return any(weight is each for each in internals.trainable_weights(owner))


class Plan:
    def __init__(self, skip_mismatch: bool = False) -> None:
        self.skip_mismatch = skip_mismatch
        self.problems: List[str] = []
        self.actions: List[Callable[[], object]] = []
        self._values: Dict[int, Tuple[Any, Any]] = {}
        self._settled: List[Any] = []

    def give(self, owner: Any, weights: Sequence[Any], arrays: Sequence[Any]) -> None:
        wanted, stored = ([tuple(each.shape) for each in side] for side in (weights, arrays))
        if wanted == stored:
            self._values.update((id(weight), (weight, array)) for weight, array in zip(weights, arrays))
        else:
            self.problems.append(f"The layer {owner.name!r} has weights of the shapes {wanted}, and the file {stored}.")
            self.settle(weights)

    def has_any(self, weights: Sequence[Any]) -> bool:
        return any(id(weight) in self._values for weight in weights)

    def settle(self, weights: Sequence[Any]) -> None:
        """These are accounted for in another way."""
        self._settled.extend(weights)

    def leave(self, names: Sequence[str]) -> None:
        if names:
            self.problems.append(f"The model has no place for {listed(names)}.")

    def carry_out(self, model: Any, needs_all: bool) -> None:
        known = {*self._values, *map(id, self._settled)}
        missing = [weight.name for _, weight in owned_weights(model) if id(weight) not in known]
        if missing and needs_all:
            self.problems.append(f"The file has no values for {listed(missing)}.")
        if self.problems and not self.skip_mismatch:
            raise Inexpressible(" ".join(self.problems))
        for problem in self.problems:
            warnings.warn("Skipped while loading weights: " + problem, stacklevel=2)
        keras.backend.batch_set_value([(weight, values_of(array)) for weight, array in self._values.values()])
        for action in self.actions:
            action()
        for layer in all_layers(model):
            if is_a(layer, "Normalization"):
                layer.finalize_state()


def values_of(array: Any) -> Any:
    """HDF5 has no bfloat16, and holds it as pairs of bytes."""
    values = np.asarray(array)
    return values.view(tf.bfloat16.as_numpy_dtype) if values.dtype == np.dtype("V2") else values
