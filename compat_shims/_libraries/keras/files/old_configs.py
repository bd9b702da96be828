"""Making layers from the descriptions that Keras 1 and 2 saved."""

import inspect
from typing import Any, Dict, List, Optional

import keras
import numpy as np
from keras.src.saving import serialization_lib

from compat_shims._libraries.keras.files import formats, saved_code, saved_graphs
from compat_shims._libraries.keras.layers import hard_sigmoid
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.saved_layers import custom_objects_in_scope
from compat_shims.toolkit import NotApplicable, resolve

_MODELS = ("Model", "Functional", "Sequential")
_KEPT = "compat_shims>kept"
# Saved for the record, and refused by Keras 3.
_UNUSED = {"groups": formats.UNGROUPED_LAYERS}
_ATTENTION_SHAPES = ("query_shape", "key_shape", "value_shape")
_PARTS = ("regularizer", "constraint")


def build(
    description: Dict[str, Any],
    version: str,
    custom_objects: Any = None,
    safe_mode: bool = True,
    made: Optional[age.CodeAge] = None,
) -> Any:
    """The layer or model described, with the age of its version unless the file has another."""
    builder = Builder(custom_objects)
    # Safe mode stays as the user has it.
    chosen = serialization_lib.in_safe_mode()
    safety = serialization_lib.SafeModeScope(safe_mode if chosen is None else chosen and safe_mode)
    objects = keras.saving.custom_object_scope({**builder.custom, _KEPT: builder})
    with age.assumed(made or age.FileAge(version)), safety, objects:
        layer = builder.layer(description)
    vars(layer)["_saved_by_keras"] = version
    return layer


class Builder:
    def __init__(self, custom_objects: Any) -> None:
        self.custom = custom_objects_in_scope(custom_objects)
        self.shared: Dict[int, Any] = {}
        self.kept: List[Any] = []

    def layer(self, description: Dict[str, Any]) -> Any:
        key = description.get("shared_object_id")
        if key is None:
            return self._new_layer(description)
        if key not in self.shared:
            self.shared[key] = self._new_layer(description)
        return self.shared[key]

    def from_config(self, config: Dict[str, int]) -> Any:
        """Keras calls this where a layer's description held another layer, which we have made already."""
        return self.kept[config["index"]]

    def _new_layer(self, description: Dict[str, Any]) -> Any:
        name, config = self._class_name(description), description["config"]
        if name in _MODELS and name not in self.custom:
            return (saved_graphs.sequential if name == "Sequential" else saved_graphs.functional)(self.layer, config)
        if name in saved_code.LAYERS and name not in self.custom:
            return saved_code.LAYERS[name](config, self.custom)
        cls = self._layer_class(name)
        if cls is None:
            raise ValueError(
                f"Unknown layer: {name!r}. Pass it in `custom_objects`, or load within a `custom_object_scope`."
            )
        config = {key: self._value(key, value) for key, value in config.items()}
        if name not in self.custom:
            _prune(name, config)
        takes_objects = "custom_objects" in inspect.signature(cls.from_config).parameters
        return cls.from_config(config, **({"custom_objects": {**self.custom, _KEPT: self}} if takes_objects else {}))

    def _class_name(self, description: Dict[str, Any]) -> str:
        registered = description.get("registered_name")
        name = registered if registered in self.custom else description["class_name"]
        without_package = name.rpartition(">")[2]
        return without_package if name not in self.custom and without_package in self.custom else name

    def _layer_class(self, name: str) -> Any:
        if name in self.custom:
            return self.custom[name]
        try:
            found = resolve("keras.layers." + name) if name.isidentifier() else None
        except NotApplicable:
            return None
        return found if isinstance(found, type) and issubclass(found, keras.layers.Layer) else None

    def _value(self, key: str, value: Any) -> Any:
        if key.endswith("activation") and value == "hard_sigmoid" and value not in self.custom:
            return keras.activations.serialize(hard_sigmoid.old_function())
        if isinstance(value, list):
            return [self._value(key, item) for item in value]
        if not isinstance(value, dict):
            return value
        if value.get("type") == "ndarray":
            return np.array(value["value"])
        if "class_name" not in value:
            return _keras_1_part(value) if key.endswith(_PARTS) and "name" in value else value
        name, config = self._class_name(value), value.get("config")
        if name == "__tuple__":
            return tuple(value["items"])
        if name == "function" and config == "hard_sigmoid":
            return self._value(key, config)
        if name in ("Policy", "PolicyV1"):
            return value["config"]["name"]
        if name.startswith("__") or not isinstance(config, (dict, list)):
            return value
        cls = None if key.endswith(("initializer", *_PARTS)) else self._layer_class(name)
        if name in _MODELS or (isinstance(cls, type) and issubclass(cls, keras.layers.Layer)):
            self.kept.append(self.layer(value))
            return {"class_name": _KEPT, "config": {"index": len(self.kept) - 1}}
        if key.endswith("initializer") and name not in self.custom:
            config = {part: self._value(part, item) for part, item in value["config"].items() if part != "dtype"}
            if isinstance(config.get("value"), (np.ndarray, list)):
                config["value"] = keras.saving.serialize_keras_object(np.asarray(config["value"]))
            # Before Keras 3.4, a description had to say OrthogonalInitializer.
            name = keras.initializers.Orthogonal.__name__ if name == "Orthogonal" else name
        return {"class_name": name, "config": config}


def _prune(name: str, config: Dict[str, Any]) -> None:
    for key, owners in _UNUSED.items():
        if name.startswith(owners):
            config.pop(key, None)
    if name == "MultiHeadAttention":
        for key in _ATTENTION_SHAPES:
            config.pop(key, None)
    if name == "Discretization":
        config.pop("trainable", None)
    if name != "InputLayer":
        # The model makes the input, and before Keras 2.3 a layer's dtype was only that of the input.
        for key in ("batch_input_shape", "input_dtype", "input_length", *(["input_dim"] * (name != "Embedding"))):
            config.pop(key, None)
        if age.current().is_standalone_before("2.3") and "float" not in str(config.get("dtype")):
            config.pop("dtype", None)
    if isinstance(config.get("axis"), list) and len(config["axis"]) == 1 and name != "Normalization":
        config["axis"] = config["axis"][0]


def _keras_1_part(value: Dict[str, Any]) -> Dict[str, Any]:
    config = {key: item for key, item in value.items() if key != "name"}
    return {"class_name": "L1L2" if "l1" in config else value["name"], "config": config}
