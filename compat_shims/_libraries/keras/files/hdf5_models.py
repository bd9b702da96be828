"""Whole models out of HDF5 files."""

import json
from typing import Any

import keras
from keras.src.legacy.saving import json_utils, legacy_h5_format

from compat_shims._libraries.keras.files import hdf5, hdf5_weights, old_configs, training_setup
from compat_shims._libraries.keras.layers.subclasses import shapes
from compat_shims._libraries.keras.own_files import own_objects
from compat_shims._libraries.keras.shared.saved_layers import custom_objects_in_scope
from compat_shims.toolkit import is_running, satisfies


def _with_tuple_shapes(item: Any) -> Any:
    return {**item, "build_config": shapes.as_tuples(item["build_config"])} if "build_config" in item else item


def from_hdf5(file: Any, version: str, custom_objects: Any, compile: bool, safe_mode: bool) -> Any:
    custom = custom_objects_in_scope(custom_objects)
    made = hdf5.stored_age(file)
    if satisfies(version, "<3"):
        model = old_configs.build(json_utils.decode(hdf5.text(file, "model_config")), version, custom, safe_mode, made)
        group = hdf5.weights_group(file)
        saved = {name.replace("/", "_") for name in hdf5.names(group, "layer_names")}
        by_name = all(layer.name in saved for layer in model.layers if layer.weights)
        reading = hdf5_weights.Reading(group, model, by_name)
        if reading.unplaced:
            raise ValueError(f"The file has weights for the layers {reading.unplaced}, which the model does not have.")
        reading.assign()
    elif hdf5.FULL_CONFIG in file.attrs:
        description = json.loads(hdf5.text(file, hdf5.FULL_CONFIG), object_hook=_with_tuple_shapes)
        model = keras.saving.deserialize_keras_object(description, custom, safe_mode)
        hdf5_weights.Reading(hdf5.weights_group(file), model, by_name=isinstance(model, keras.Function)).assign()
    else:
        objects = {**own_objects.named_in(hdf5.text(file, "model_config")), **custom}
        safety = {"safe_mode": safe_mode} if is_running("keras", ">=3.11.3") else {}
        model = legacy_h5_format.load_model_from_hdf5(file, objects, False, **safety)
    if compile and "training_config" in file.attrs:
        setup = json_utils.decode(hdf5.text(file, "training_config"))
        training_setup.compile_as_saved(model, setup, custom, version, made)
        state = hdf5.named_arrays(hdf5.subgroup(file, "optimizer_weights")) if "optimizer_weights" in file else []
        if state:
            training_setup.restore_optimizer(model, state, version)
    return model
