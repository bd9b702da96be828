"""What another Keras 2 says of a model, rewritten so that the installed one's own loader builds the same."""

import json
from typing import Any, Dict

from compat_shims._libraries.keras.newer_files import earlier_forms, options, stand_ins
from compat_shims._libraries.keras.newer_files.installed import is_standalone
from compat_shims._libraries.keras.newer_files.revival import class_named, module_for
from compat_shims._libraries.keras.newer_files.saved_files import has_masks, is_standalone_writer
from compat_shims._libraries.keras.newer_files.saved_functions import refuse_bytecode

_BY_SHAPE = ("binary_accuracy", "categorical_accuracy", "sparse_categorical_accuracy")


class Translator:
    def __init__(self, version: str, custom_objects: Dict[str, Any], is_safe: bool = False) -> None:
        self.custom = custom_objects
        self.is_safe = is_safe
        is_early = is_standalone_writer(version)
        of_writer = stand_ins.EARLY if is_early else stand_ins.LATE
        self.meanings = {} if is_early == is_standalone else of_writer
        self.may_mask = False

    def model(self, description: str) -> str:
        self.may_mask = has_masks(description)
        return json.dumps(self._value(json.loads(description), "layers"))

    def training_setup(self, description: str) -> str:
        setup: Dict[str, Any] = {"sample_weight_mode": None, **json.loads(description)}
        optimizer = setup["optimizer_config"]
        optimizer["class_name"] = optimizer["class_name"].replace("Custom>", "", 1)
        for key in ("jit_compile", "is_legacy_optimizer"):
            optimizer["config"].pop(key, None)
        setup["optimizer_config"] = self._value(optimizer, "optimizers")
        setup["loss"] = self._value(setup["loss"], "losses")
        for key in ("metrics", "weighted_metrics"):
            setup[key] = self._metrics(setup.get(key))
        return json.dumps(setup)

    def _metrics(self, saved: Any) -> Any:
        """Since TensorFlow 2.3 a file has the objects that compile() made, in a list for each output."""
        if isinstance(saved, list) and len(saved) == 1 and isinstance(saved[0], list):
            return self._metrics(saved[0])
        if isinstance(saved, list):
            return [self._metrics(each) for each in saved]
        if isinstance(saved, dict) and saved.get("class_name") == "MeanMetricWrapper":
            function = saved["config"]["fn"]
            function = function["config"] if isinstance(function, dict) else function
            return "accuracy" if saved["config"]["name"].endswith("accuracy") and function in _BY_SHAPE else function
        return self._value(saved, "metrics")

    def _value(self, value: Any, module: str = "") -> Any:
        if isinstance(value, list):
            return [self._value(each, module) for each in value]
        if not isinstance(value, dict):
            return value
        name = value.get("class_name")
        config: Any = value.get("config")
        if name == "__lambda__":
            refuse_bytecode(self.is_safe)
            return config["value"]
        if name == "__tuple__":
            return self._value(value["items"] if "items" in value else config["value"])
        if name == "function":
            return config
        if name == "Policy" and config["name"] == "float32":
            return "float32"
        if not isinstance(name, str) or not isinstance(config, dict):
            return {key: self._value(each, module_for(key)) for key, each in value.items()}
        name = value["registered_name"] if value.get("registered_name") in self.custom else name
        saved = {**value, "class_name": name}
        if name not in self.custom:
            saved.update(earlier_forms.of_object(saved))
        saved["config"] = {key: self._value(each, module_for(key)) for key, each in saved["config"].items()}
        return saved if name in self.custom else {**saved, **self._built_in(saved, module)}

    def _built_in(self, saved: Dict[str, Any], module: str) -> Dict[str, Any]:
        if saved["class_name"] in ("Functional", "Model", "Sequential"):
            return {"class_name": saved["class_name"].replace("Functional", "Model")}
        name, config = saved["class_name"], saved["config"]
        cls = class_named(name, "keras", module)
        if cls is None:
            # Keras knows further classes, and names one that it does not.
            return saved
        subject = f"The {name} {config['name']!r}" if config.get("name") else f"The {name}"
        config = options.translate(cls, config, subject)
        differs = config.get("interpolation") == "bilinear" or (name == "Bidirectional" and self.may_mask)
        if differs and name in self.meanings:
            name = stand_ins.saved_name(self.meanings[name])
        return {"class_name": name, "config": config}
