"""The `.keras` archives of Keras 2.12 to 2.15."""

import json
import zipfile
from typing import Any, Set

import keras
from keras.src.utils.naming import to_snake_case

from compat_shims._libraries.keras.files import hdf5, old_configs, training_setup
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.saved_layers import custom_objects_in_scope


def read(path: str, version: str, custom_objects: Any, compile: bool, safe_mode: bool) -> Any:
    custom = custom_objects_in_scope(custom_objects)
    with zipfile.ZipFile(path) as archive:
        description = json.loads(archive.read("config.json"))
        model = old_configs.build(description, version, custom, safe_mode)
        if not model.built and description.get("build_config"):
            model.build_from_config(description["build_config"])
        with archive.open("model.weights.h5") as member, hdf5.opened(member) as file:
            _read_tree(model, file, set())
            setup = description.get("compile_config")
            if compile and setup:
                optimizer = setup["optimizer"]
                optimizer = {"class_name": optimizer, "config": {}} if isinstance(optimizer, str) else optimizer
                training_setup.compile_as_saved(model, {**setup, "optimizer_config": optimizer}, custom)
                state = _variables(hdf5.subgroup(file, "optimizer")) if "optimizer" in file else []
                if state:
                    training_setup.restore_optimizer(model, [("iteration:0", array) for array in state], version)
    return model


def _read_tree(layer: Any, group: Any, seen: Set[int]) -> None:
    """An archive files a sublayer under its attribute, and a model's layers under their class and a count."""
    if id(layer) in seen or not layer.weights:
        return
    seen.add(id(layer))
    own, arrays = internals.own_weights(layer), _variables(group)
    if [tuple(weight.shape) for weight in own] != [array.shape for array in arrays[: len(own)]]:
        raise ValueError(f"The archive's weights do not fit layer {layer.name!r}.")
    for weight, array in zip(own, arrays):
        weight.assign(array[()])
    if hasattr(layer, "finalize_state"):
        layer.finalize_state()
    repeats = (internals.layers.name, internals.functional.name)
    children = {name: value for name, value in sorted(vars(layer).items()) if name not in repeats}
    if isinstance(layer, keras.Model):
        graph = internals.functional.get(layer)
        lists = [name for name in ("_layer_checkpoint_dependencies", "layers") if name in group]
        children = {} if graph is not None or isinstance(layer, keras.Function) else children
        children.update((name, layer.layers) for name in lists[:1])
    for name, value in children.items():
        if isinstance(value, keras.layers.Layer) and name in group:
            _read_tree(value, hdf5.subgroup(group, name), seen)
        elif isinstance(value, (list, tuple)) and name in group:
            _read_list(
                [each for each in value if isinstance(each, keras.layers.Layer)], hdf5.subgroup(group, name), seen
            )
    missed = [each.name for each in internals.all_layers(layer) if internals.own_weights(each) and id(each) not in seen]
    if missed:
        raise ValueError(f"The archive has no weights for the layers {missed}.")


def _read_list(layers: Any, group: Any, seen: Set[int]) -> None:
    def count(name: str) -> int:
        return int(name.rpartition("_")[2]) if name.rpartition("_")[2].isdigit() else 0

    for kind in {to_snake_case(type(layer).__name__) for layer in layers}:
        names = sorted((name for name in group if name in (kind, f"{kind}_{count(name)}")), key=count)
        for layer, name in zip((each for each in layers if to_snake_case(type(each).__name__) == kind), names):
            _read_tree(layer, hdf5.subgroup(group, name), seen)


def _variables(group: Any) -> Any:
    if "vars" not in group:
        return []
    variables = hdf5.subgroup(group, "vars")
    return [hdf5.dataset(variables, name) for name in sorted(variables, key=int)]
