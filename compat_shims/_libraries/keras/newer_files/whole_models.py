"""A model with its weights and its training setup, out of each kind of file."""

import json
from typing import Any

import tensorflow as tf

from compat_shims import toolkit
from compat_shims._libraries.keras.newer_files import listed_weights, nested_weights, optimizer_state, saved_files
from compat_shims._libraries.keras.newer_files.compiling import compile_as_saved
from compat_shims._libraries.keras.newer_files.installed import keras
from compat_shims._libraries.keras.newer_files.keras_2_descriptions import Translator
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible, UnknownObject, listed
from compat_shims._libraries.keras.newer_files.revival import Reader
from compat_shims._libraries.keras.newer_files.saved_files import Saved
from compat_shims._libraries.keras.newer_files.stored_arrays import Group, as_tree
from compat_shims._libraries.keras.newer_files.weight_plan import Plan, all_layers, lookup_of, values_of


def load(saved: Saved, custom_objects: Any, compile: bool, safe_mode: bool) -> Any:
    reader = Reader(saved.description, saved.version, custom_objects, safe_mode, saved.is_by_old_code)
    description = json.loads(saved.description)
    try:
        model = reader.model(description) if saved_files.is_newer(saved.version) else _of_keras_2(saved, reader)
    except UnknownObject as error:
        if saved.kind != "folder" or not saved.is_by_old_code:
            raise
        return _traced(saved.target, error, reader.is_safe)
    with saved_files.weight_files(saved) as files:
        root = as_tree(files, saved_files.assets(saved))
        _restore(root, model, Plan(), by_name=False)
        _require_vocabularies(model)
        setup = description.get("compile_config") or json.loads(saved_files.text(files[0], "training_config") or "{}")
        if compile and setup:
            try:
                compile_as_saved(model, setup, reader)
                optimizer_state.restore(model, _optimizer_arrays(root))
            except Inexpressible as error:
                raise Inexpressible(
                    f"{error} With compile=False the model opens without its training setup."
                ) from error
    return model


def _of_keras_2(saved: Saved, reader: Reader) -> Any:
    description = Translator(saved.version, reader.custom, reader.is_safe).model(saved.description)
    return keras.models.model_from_json(description, reader.custom)


def load_weights(saved: Saved, model: Any, by_name: bool, skip_mismatch: bool) -> None:
    if not model.built and not model.weights:
        raise Inexpressible(f"The model {model.name!r} has no weights yet. Build it, or call it on some data, first.")
    with saved_files.weight_files(saved) as files:
        root = as_tree(files, saved_files.assets(saved))
        _restore(root, model, Plan(skip_mismatch), by_name)
        # Out of the older layout, load_weights has never taken the optimizer's state.
        if "optimizer" in root.groups and getattr(model, "optimizer", None) is not None:
            optimizer_state.restore_once_built(model, list(map(values_of, _optimizer_arrays(root))))


def _restore(root: Group, model: Any, plan: Plan, by_name: bool) -> None:
    group = root.groups.get("model_weights", root)
    if group.listed("layer_names"):
        listed_weights.match(group, model, plan, by_name)
    else:
        nested_weights.match(root, model, plan)
    plan.carry_out(model, needs_all=not (by_name and group.listed("layer_names")))


def _optimizer_arrays(root: Group) -> Any:
    if "optimizer_weights" in root.groups:
        return [array for _, array in root.groups["optimizer_weights"].named_arrays()]
    group = root.groups.get("optimizer", Group())
    # Under mixed precision, Keras 3 wraps the optimizer in one that scales the loss.
    return group.groups.get("inner_optimizer", group).own_arrays()


def _require_vocabularies(model: Any) -> None:
    lookups = [(layer.name, lookup_of(layer)) for layer in all_layers(model)]
    empty = [name for name, lookup in lookups if lookup is not None and not int(lookup.lookup_table.size())]
    if empty:
        raise Inexpressible(f"It does not hold the vocabulary of {listed(empty)}. Only .keras files and folders do.")


def _traced(path: str, cause: Exception, is_safe: bool) -> Any:
    """What the shims give on Keras 3 for a folder whose custom classes are not at hand."""
    if is_safe:
        raise Inexpressible(
            f"{cause} The folder's traced graph can predict without it, but may run any TensorFlow op. "
            "If you trust the folder, pass `safe_mode=False`."
        )
    loaded = tf.saved_model.load(path)
    toolkit.warn("keras.models.load_model", f"{path} opens as a traced graph, which can only predict. {cause}")

    class TracedModel(keras.Model):
        def call(self, inputs: Any) -> Any:
            return loaded(inputs)

    return TracedModel()
