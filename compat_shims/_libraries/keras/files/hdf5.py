"""The HDF5 layout of Keras 1 and 2: opening it, and writing it."""

import json
import os
import re
from contextlib import contextmanager
from typing import Any, Iterator, List, Optional, Tuple

import h5py
import keras
from keras.src.legacy.saving import json_utils, legacy_h5_format, saving_options, saving_utils

from compat_shims._libraries.keras.own_files import saved_ages
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.compiling import uncompiled

# The old description of a model cannot hold all that Keras 3 builds, so ours carry the new one too.
FULL_CONFIG = "keras3_model_config"


@contextmanager
def opened(target: Any, mode: str = "r") -> Iterator[Any]:
    if isinstance(target, h5py.Group):
        yield target
        return
    if mode == "w" and isinstance(target, (str, os.PathLike)):
        os.makedirs(os.path.dirname(os.path.abspath(target)), exist_ok=True)
    with h5py.File(target, mode) as file:
        yield file


def text(group: Any, name: str, default: str = "") -> str:
    value = group.attrs.get(name, default)
    return value.decode("utf-8") if isinstance(value, bytes) else str(value)


def keras_version(group: Any) -> str:
    """Keras 1 wrote none into files of weights, and some converters wrote the `repr` of its bytes."""
    found = re.search(r"\d[\w.-]*", text(group, "keras_version"))
    return found.group() if found else "1"


def stored_age(file: Any) -> Optional[age.CodeAge]:
    """That of an old program which wrote the file on Keras 2."""
    return age.from_data(json.loads(text(file, age.KEY))) if age.KEY in file.attrs else None


def names(group: Any, attribute: str) -> List[str]:
    return legacy_h5_format.load_attributes_from_hdf5_group(group, attribute)


def subgroup(group: Any, name: str) -> Any:
    """Recent releases of Keras refuse links that lead out of the file, and so do we."""
    return getattr(legacy_h5_format, "safe_get_h5_group", h5py.Group.__getitem__)(group, name)


def dataset(group: Any, name: str) -> Any:
    return getattr(legacy_h5_format, "safe_get_h5_dataset", h5py.Group.__getitem__)(group, name)


def named_arrays(group: Any) -> List[Tuple[str, Any]]:
    """A layer's weights, not read yet."""
    return [(name, dataset(group, name)) for name in names(group, "weight_names")]


def weights_group(file: Any) -> Any:
    return subgroup(file, "model_weights") if "model_weights" in file and not names(file, "layer_names") else file


def in_saved_order(layer: Any) -> List[Any]:
    return layer.trainable_weights + layer.non_trainable_weights


def write_weights(group: Any, model: Any) -> None:
    _write_names(group, "layer_names", [layer.name for layer in model.layers])
    group.attrs["backend"] = keras.backend.backend()
    group.attrs["keras_version"] = keras.__version__
    for layer in model.layers:
        _write_arrays(group.create_group(layer.name), in_saved_order(layer))
    _write_arrays(group.create_group("top_level_model_weights"), internals.own_weights(model))


def holding(layers: Any) -> Any:
    """A model with these layers, for the old functions that took a list of them."""
    if isinstance(layers, keras.Model):
        return layers
    model = keras.Model()
    model.parts = list(layers)
    return model


def save_weights_to_hdf5_group(f: Any, layers: Any) -> None:
    write_weights(f, holding(layers))


def write_model(target: Any, model: Any, include_optimizer: bool) -> None:
    with saving_options.keras_option_scope(use_legacy_config=True):
        metadata = saving_utils.model_metadata(model, include_optimizer)
    attributes = {
        key: value if isinstance(value, str) else json.dumps(value, default=json_utils.get_json_type)
        for key, value in metadata.items()
    }
    attributes["model_config"] = saved_ages.in_old_layout(attributes["model_config"], model)
    with uncompiled(model):
        config = keras.saving.serialize_keras_object(model)
    config.pop("compile_config", None)
    attributes[FULL_CONFIG] = json.dumps(config)
    with opened(target, "w") as file:
        file.attrs.update(attributes)
        write_weights(file.create_group("model_weights"), model)
        if "training_config" in attributes and model.optimizer.built:
            _write_arrays(file.create_group("optimizer_weights"), model.optimizer.variables)


def _write_arrays(group: Any, variables: List[Any]) -> None:
    used: List[str] = []
    for variable in variables:
        name = variable.path + ":0"
        name = f"{variable.path}_{len(used)}:0" if name in group else name
        group.create_dataset(name, data=variable.numpy())
        used.append(name)
    _write_names(group, "weight_names", used)


def _write_names(group: Any, attribute: str, values: List[str]) -> None:
    legacy_h5_format.save_attributes_to_hdf5_group(group, attribute, [value.encode("utf-8") for value in values])
