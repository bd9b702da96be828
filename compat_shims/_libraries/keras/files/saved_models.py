"""Models in folders: the SavedModels that tf.keras wrote, and what we write in their place."""

import json
import os
from contextlib import suppress
from typing import Any, Dict, Optional, Set

import keras
import tensorflow as tf
from keras.src.legacy.saving import json_utils
from keras.src.saving.serialization_lib import in_safe_mode

from compat_shims import toolkit
from compat_shims._libraries.keras.files import (
    adapted_layers,
    checkpoint_keys,
    checkpoints,
    old_configs,
    training_setup,
    unzipped,
)
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.moved_helpers import map_shape_structure
from compat_shims._libraries.keras.shared.saved_layers import custom_objects_in_scope


class SavedHere:
    """What this process has saved. tf.keras loaded a folder without being given its custom classes."""

    def __init__(self) -> None:
        self.classes: Dict[str, Any] = {}
        self.paths: Set[str] = set()


def write(model: Any, path: str, include_optimizer: bool, signatures: Any, options: Any) -> None:
    os.makedirs(path, exist_ok=True)
    saved = toolkit.remembered(SavedHere)
    saved.paths.add(os.path.realpath(path))
    layers = internals.all_layers(model)
    saved.classes.update((type(each).__name__, type(each)) for each in layers if not checkpoint_keys.is_built_in(each))
    if keras.backend.backend() == "tensorflow":
        _export(model, path, signatures, options)
    try:
        unzipped.write(model, path)
    except (NotImplementedError, TypeError) as error:
        # The description of a model that was saved here earlier must not be loaded in this one's place.
        for name in ("config.json", "model.weights.h5"):
            with suppress(FileNotFoundError):
                os.remove(os.path.join(path, name))
        if not os.path.exists(os.path.join(path, "saved_model.pb")):
            raise
        toolkit.warn("keras.Model.save", f"{path} holds only the traced model, as Keras cannot describe it: {error}")
        return
    if not include_optimizer:
        with open(os.path.join(path, "config.json"), "r+", encoding="utf-8") as file:
            config = {key: value for key, value in json.load(file).items() if key != "compile_config"}
            file.seek(0)
            file.truncate()
            json.dump(config, file)


def _export(model: Any, path: str, signatures: Any, options: Any) -> None:
    """For tf.saved_model.load, TensorFlow Serving and the TensorFlow Lite converter."""
    root = tf.Module()
    root.variables_ = [variable.value for variable in model.variables]
    root.states_ = [state.value for layer in internals.all_layers(model) for state in _rnn_states(layer)]
    root.forward = tf.function(lambda inputs: model(inputs, training=False), autograph=False)
    try:
        specs = _input_specs(model)
        traced = root.forward.get_concrete_function(specs)
        root.__call__ = root.forward
        if signatures is None:
            names = getattr(model, "output_names", None) or [layer.name for layer in model.layers[-1:]]

            def serve(*inputs: Any) -> Any:
                outputs = traced(tf.nest.pack_sequence_as(specs, inputs))
                flat = tf.nest.flatten(outputs)
                keys = names if len(set(names)) == len(flat) else [f"output_{n + 1}" for n in range(len(flat))]
                return outputs if isinstance(outputs, dict) else dict(zip(keys, flat))

            signatures = tf.function(serve, input_signature=tf.nest.flatten(specs), autograph=False)
        tf.saved_model.save(root, path, signatures, options)
    except Exception as error:
        toolkit.warn(
            "keras.Model.save", f"{path} loads with Keras, but holds no SavedModel, as tracing failed: {error}"
        )


def _rnn_states(layer: Any) -> Any:
    return keras.tree.flatten(layer.states or []) if isinstance(layer, keras.layers.RNN) else []


def _input_specs(model: Any) -> Any:
    graph = internals.functional.get(model) or model
    if isinstance(graph, keras.Function):
        return keras.tree.map_structure(lambda x: tf.TensorSpec(x.shape, x.dtype, x.name), graph.input)
    shapes = next(iter(internals.build_shapes_dict(model).values()))
    return map_shape_structure(lambda shape: tf.TensorSpec((None, *shape[1:]), model.input_dtype), shapes)


def read_saved_model(path: str, custom_objects: Any, compile: bool, safe_mode: bool) -> Any:
    """Rebuild the model from its description. Without one, or without its classes, use its traced graph."""
    description = _description(path)
    if description is None or "config" not in description:
        return traced_model(path, "It has no description of its layers.", safe_mode)
    custom = custom_objects_in_scope(custom_objects)
    version = description.get("keras_version", "2.4.0")
    try:
        model = old_configs.build(description, version, custom, safe_mode)
    except ValueError as error:
        if not str(error).startswith("Unknown ") and "another Python version" not in str(error):
            raise
        return traced_model(path, str(error), safe_mode)
    if compile and description.get("training_config"):
        training_setup.compile_as_saved(model, description["training_config"], custom, version)
    checkpoints.read(model, os.path.join(path, "variables", "variables"), needs_all=True)
    empty = adapted_layers.lacking_vocabulary(model)
    if empty:
        raise ValueError(f"The vocabularies of the layers {empty} cannot be found in {path}.")
    return model


def traced_model(path: str, cause: str, safe_mode: bool) -> Any:
    if safe_mode and in_safe_mode() is not False and os.path.realpath(path) not in toolkit.remembered(SavedHere).paths:
        raise ValueError(
            f"The layers in {path} cannot be rebuilt. {cause} Its traced graph can still predict, but a graph can run "
            "any TensorFlow op, which Keras's safe mode forbids. If you trust the folder, pass `safe_mode=False`."
        )
    loaded = tf.saved_model.load(path)
    if not callable(loaded):
        raise ValueError(f"{path} is a SavedModel, but not of a Keras model. Load it with tf.saved_model.load.")
    toolkit.warn(
        "keras.models.load_model",
        f"{path} is loaded as its traced graph, which predicts but has no layers and cannot be trained. Cause: {cause}",
    )

    class TracedModel(keras.Model):
        def call(self, inputs: Any) -> Any:
            return loaded(inputs)

    return TracedModel()


def _description(path: str) -> Optional[Dict[str, Any]]:
    from tensorflow.core.protobuf import saved_model_pb2
    from tensorflow.python.keras.protobuf import saved_metadata_pb2

    separate = os.path.join(path, "keras_metadata.pb")
    if os.path.exists(separate):
        with open(separate, "rb") as file:
            nodes = saved_metadata_pb2.SavedMetadata.FromString(file.read()).nodes
        texts = [node.metadata for node in nodes if node.node_path == "root"]
    else:
        with open(os.path.join(path, "saved_model.pb"), "rb") as file:
            graph = saved_model_pb2.SavedModel.FromString(file.read()).meta_graphs[0]
        texts = [node.user_object.metadata for node in graph.object_graph_def.nodes[:1]]
    if not any(texts):
        return None
    description = json_utils.decode(texts[0])
    return {**description, **description.get("model_config", {})}
