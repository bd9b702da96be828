"""The `.keras` archives of Keras 2.12 to 2.15."""

import json
import zipfile
from typing import Any, Set

import keras
from keras.src.utils.naming import to_snake_case

from compat_shims._libraries.keras.files import adapted_layers, hdf5, old_configs, training_setup
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.saved_layers import custom_objects_in_scope


def read(path: str, version: str, custom_objects: Any, compile: bool, safe_mode: bool) -> Any:
    custom = custom_objects_in_scope(custom_objects)
    with zipfile.ZipFile(path) as archive:
        description = json.loads(archive.read("config.json"))
        model = old_configs.build(description, version, custom, safe_mode)
        if not model.built and description.get("build_config"):
            model.build_from_config(description["build_config"])
        # In Python 3.12, reading one member loses the place in another, so the weights have a handle of their own.
        with zipfile.ZipFile(path) as again, again.open("model.weights.h5") as member, hdf5.opened(member) as file:
            _read_tree(model, file, archive, set())
            setup = description.get("compile_config")
            if compile and setup:
                optimizer = setup["optimizer"]
                if isinstance(optimizer, str):
                    optimizer = {"class_name": type(keras.optimizers.get(optimizer)).__name__, "config": {}}
                training_setup.compile_as_saved(model, {**setup, "optimizer_config": optimizer}, custom, version)
                state = _variables(hdf5.subgroup(file, "optimizer")) if "optimizer" in file else []
                if state:
                    training_setup.restore_optimizer(model, [("iteration:0", array) for array in state], version)
    return model


def _read_tree(layer: Any, group: Any, archive: zipfile.ZipFile, seen: Set[int]) -> None:
    """An archive files a sublayer under its attribute, and a model's layers under their class and a count."""
    if not layer.built and not layer.weights and not adapted_layers.learns(layer) and id(layer) not in seen:
        saved = group.visititems(lambda name, item: name if hasattr(item, "shape") and "metrics" not in name else None)
        if saved:
            raise ValueError(f"Layer {layer.name!r} cannot be built, so the archive's {saved} has no place in it.")
    if id(layer) in seen or not (layer.weights or any(map(_holds_state, internals.all_layers(layer)))):
        return
    seen.add(id(layer))
    if adapted_layers.lookup_in(layer) is not None:
        seen.update(map(id, internals.all_layers(layer)))
        _read_vocabulary(adapted_layers.lookup_in(layer), group, archive)
        return
    own, arrays = internals.own_weights(layer), _variables(group)
    if [tuple(weight.shape) for weight in own] != [array.shape for array in arrays[: len(own)]]:
        raise ValueError(f"The archive's weights do not fit layer {layer.name!r}.")
    for weight, array in zip(own, arrays):
        weight.assign(array[()])
    if adapted_layers.learns_bins(layer) and arrays:
        adapted_layers.set_bins(layer, arrays[0])
    elif hasattr(layer, "finalize_state") and own:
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
            _read_tree(value, hdf5.subgroup(group, name), archive, seen)
        elif isinstance(value, (list, tuple, dict)) and name in group:
            items = value.values() if isinstance(value, dict) else value
            inner = [each for each in items if isinstance(each, keras.layers.Layer)]
            _read_list(inner, hdf5.subgroup(group, name), archive, seen)
    missed = [each.name for each in internals.all_layers(layer) if _holds_state(each) and id(each) not in seen]
    if missed:
        raise ValueError(f"The archive has no weights for the layers {missed}.")


def _holds_state(layer: Any) -> bool:
    lookup = adapted_layers.lookup_in(layer)
    is_empty_lookup = lookup is not None and not adapted_layers.has_vocabulary(lookup)
    return bool(internals.own_weights(layer)) or is_empty_lookup or adapted_layers.learns_bins(layer)


def _read_vocabulary(lookup: Any, group: Any, archive: zipfile.ZipFile) -> None:
    name = f"assets{group.name}/vocabulary.txt"
    if name not in archive.namelist():
        raise ValueError(f"The archive has no vocabulary for layer {lookup.name!r}: {name} is missing.")
    tokens = archive.read(name).decode("utf-8").split("\n")
    # Windows wrote its own line ends.
    if len(tokens) > 1 and all(token.endswith("\r") for token in tokens[:-1]):
        tokens = [token[:-1] for token in tokens[:-1]] + tokens[-1:]
    size = lookup.get_config()["vocabulary_size"]
    if size not in (None, len(tokens)):
        raise ValueError(f"The archive has {len(tokens)} lines for the {size} tokens of layer {lookup.name!r}.")
    weights = hdf5.dataset(hdf5.subgroup(group, "vars"), "idf_weights") if lookup.output_mode == "tf_idf" else None
    is_text = lookup.vocabulary_dtype == "string"
    adapted_layers.set_vocabulary(
        lookup, [each if is_text else int(each) for each in tokens if is_text or each], weights
    )


def _read_list(layers: Any, group: Any, archive: zipfile.ZipFile, seen: Set[int]) -> None:
    def count(name: str) -> int:
        return int(name.rpartition("_")[2]) if name.rpartition("_")[2].isdigit() else 0

    for kind in {to_snake_case(type(layer).__name__) for layer in layers}:
        names = sorted((name for name in group if name in (kind, f"{kind}_{count(name)}")), key=count)
        for layer, name in zip((each for each in layers if to_snake_case(type(each).__name__) == kind), names):
            _read_tree(layer, hdf5.subgroup(group, name), archive, seen)


def _variables(group: Any) -> Any:
    if "vars" not in group:
        return []
    variables = hdf5.subgroup(group, "vars")
    return [hdf5.dataset(variables, name) for name in sorted(variables, key=int)]
