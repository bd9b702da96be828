"""Weights in the layout of .h5 files: one list for each of the model's layers."""

from typing import Any, List, Tuple

from compat_shims._libraries.keras.newer_files.stored_arrays import Group
from compat_shims._libraries.keras.newer_files.weight_plan import (
    Plan,
    can_train,
    inner_layers,
    own_weights,
    owned_weights,
)


def match(root: Group, model: Any, plan: Plan, by_name: bool) -> None:
    saved = [(name, root.at([name]).named_arrays()) for name in root.listed("layer_names")]
    stored = {name: arrays for name, arrays in saved if arrays}
    layers = [layer for layer in inner_layers(model) if owned_weights(layer)]
    # Keras 3 allows no "/" in a name, so the shims wrote "_".
    names = [layer.name.replace("/", "_") for layer in layers]
    if not by_name and set(names) != set(stored):
        names = list(stored)
        plan.leave([f"the weights of {name!r}" for name in names[len(layers) :]])
    for layer, name in zip(layers, names):
        if name in stored:
            plan.give(layer, _in_saved_order(layer, stored[name]), [array for _, array in stored[name]])
    own = root.at(["top_level_model_weights"]).named_arrays()
    if own or not by_name:
        plan.give(model, own_weights(model), [array for _, array in own])


def _in_saved_order(layer: Any, stored: List[Tuple[str, Any]]) -> List[Any]:
    """The trainable ones came first. Names are surer, as other parts may be frozen now than were then."""
    owned = owned_weights(layer)
    by_name = {(owner.name, _path(weight.name)[-1]): weight for owner, weight in owned}
    keys = [tuple(_path(name)[-2:]) for name, _ in stored]
    if len(by_name) == len(owned) == len(keys) and set(keys) == set(by_name):
        return [by_name[key[0], key[1]] for key in keys]
    owned.sort(key=lambda pair: not (layer.trainable and pair[0].trainable and can_train(*pair)))
    return [weight for _, weight in owned]


def _path(name: str) -> List[str]:
    return name.partition(":")[0].split("/")
