"""Making Keras 2's objects from Keras 3's description. No module is ever imported because a file names it."""

from contextlib import contextmanager
from typing import Any, Dict, Iterator, Optional

import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.newer_files import earlier_forms, graphs, options, saved_functions, stand_ins
from compat_shims._libraries.keras.newer_files.installed import keras, rename
from compat_shims._libraries.keras.newer_files.meanings import AGE_KEY, Writer
from compat_shims._libraries.keras.newer_files.newer_activations import ACTIVATIONS
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible, UnknownObject, about
from compat_shims._libraries.keras.shared import age

_MODULES = ("layers", "initializers", "regularizers", "constraints", "optimizers.schedules", "losses", "metrics")
_POLICIES = ("DTypePolicy", "FloatDTypePolicy")
_PLAIN_CLASSES = {"CuDNNLSTM": "LSTM", "CuDNNGRU": "GRU", "IdentityInitializer": "Identity"}
_OLD_SLOPE = "keras2_hard_sigmoid"
_REFUSED_PREFIX = "compat_shims>"


def is_object(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("class_name"), str) and bool({"config", "items"} & {*value})


class Reader:
    def __init__(
        self, description: str, version: str, custom_objects: Any, safe_mode: bool, is_by_old_code: bool = False
    ) -> None:
        self.writer = Writer(description, version, is_by_old_code)
        self.custom = saved_functions.custom_objects(custom_objects)
        self.is_safe = safe_mode and not saved_functions.is_unsafe_allowed()
        self._shared: Dict[Any, Any] = {}

    @contextmanager
    def scope(self) -> Iterator[None]:
        with keras.utils.custom_object_scope(self.custom):
            yield

    def model(self, saved: Dict[str, Any]) -> Any:
        with self.scope():
            return self.revive(saved, "layers")

    def revive(self, value: Any, module: str = "") -> Any:
        """`module` is where to look first for a class whose description names none."""
        if isinstance(value, list):
            return [self.revive(each, module) for each in value]
        if not is_object(value):
            return {key: self.revive(each, module) for key, each in value.items()} if isinstance(value, dict) else value
        if value["class_name"].startswith("__") or value["class_name"] in _POLICIES:
            return self._literal(value)
        if value["class_name"] == "function":
            return self.function(value["config"], module or str(value.get("module")).rpartition(".")[2])
        key, config = value.get("shared_object_id"), value["config"]
        if key is not None and key in self._shared:
            return self._shared[key]
        # Where a layer is first met inside a nested model, its description lacks the ID.
        name = (value["class_name"], config.get("name"))
        described, found = self._shared.get(name, (None, None))
        if (
            key is None
            or not config.get("name")
            or earlier_forms.without_ids(described) != earlier_forms.without_ids(config)
        ):
            found = self._instance(value, module)
        self._shared.update({key: found, name: (config, found)})
        return found

    def _literal(self, saved: Dict[str, Any]) -> Any:
        kind = saved["class_name"]
        config: Any = saved.get("config", saved.get("items"))
        if kind in _POLICIES:
            return config["name"]
        if kind == "__tuple__":
            return tuple(self.revive(config["value"] if isinstance(config, dict) else config))
        if kind in ("__numpy__", "__tensor__"):
            return np.array(config["value"], tf.as_dtype(config["dtype"]).as_numpy_dtype)
        if kind == "__slice__":
            return slice(*(self.revive(config[key]) for key in ("start", "stop", "step")))
        if kind == "__lambda__":
            return saved_functions.from_bytecode(config, self.custom, self.is_safe)
        if kind not in ("__ellipsis__", "__bytes__"):
            raise Inexpressible(f"It holds a value of the kind {kind}, which this Keras cannot express.")
        return ... if kind == "__ellipsis__" else config["value"].encode("utf-8")

    def function(self, name: str, module: str) -> Any:
        registered = [each for key, each in self.custom.items() if key.endswith(">" + name)]
        if name in self.custom or name == _OLD_SLOPE:
            return self.custom.get(name, keras.activations.hard_sigmoid)
        if module not in ("losses", "metrics"):
            own = getattr(keras.activations, "swish" if name == "silu" else name, None)
            found = own if own and name != "hard_sigmoid" else ACTIVATIONS.get(name)
        else:
            found = getattr(getattr(keras, module), name, None) or getattr(keras.losses, name, None)
        if callable(found) and name not in ("get", "serialize", "deserialize") and not name.startswith("_"):
            return found
        if not registered:
            raise UnknownObject(f"This Keras has no function {name!r}. If it is yours, pass it in `custom_objects`.")
        return registered[0]

    def custom_class(self, saved: Dict[str, Any]) -> Any:
        name = saved["class_name"]
        is_built_in = str(saved.get("module")).startswith("keras.") and saved.get("registered_name") is None
        return None if is_built_in else self.custom.get(saved.get("registered_name") or name) or self.custom.get(name)

    def _instance(self, saved: Dict[str, Any], module: str) -> Any:
        saved = {**saved, **(saved.get(AGE_KEY) or {}).get("class", {})}
        saved = saved if self.custom_class(saved) else {**saved, **earlier_forms.of_object(saved)}
        name, config = saved["class_name"].replace(_REFUSED_PREFIX, ""), saved["config"]
        if name == "Pipeline" and config.get("name") == _OLD_SLOPE:
            return keras.activations.hard_sigmoid
        if name == "BatchAveraged":
            return self.revive(config["regularizer"], "regularizers")
        subject = f"The {name} {config['name']!r}" if config.get("name") else f"The {name}"
        cls = self.custom_class(saved)
        with about(subject):
            if "input_layers" in config or (name == "Sequential" and cls is None):
                return graphs.build(self, saved, cls)
            if cls is not None:
                return self._custom(cls, saved, subject)
            return self._built_in(_PLAIN_CLASSES.get(name, name), saved, module, subject)

    def _built_in(self, name: str, saved: Dict[str, Any], module: str, subject: str) -> Any:
        cls = (
            stand_ins.BatchSummed if name == "BatchSummed" else class_named(name, saved.get("module", "keras"), module)
        )
        if cls is None:
            raise UnknownObject(f"{subject} has no class in this Keras. If it is yours, pass it in `custom_objects`.")
        config = {key: self._option(key, value) for key, value in saved["config"].items()}
        config = options.translate(cls, config, subject)
        if not issubclass(cls, keras.layers.Layer) or issubclass(cls, getattr(keras.metrics, "Metric", ())):
            return cls(**config)
        if name == "Bidirectional":
            # Keras 2 adds these prefixes once more.
            for layer in filter(None, (config["layer"], config.get("backward_layer"))):
                rename(layer, layer.name.replace("forward_", "", 1).replace("backward_", "", 1))
        cls = self.writer.stand_in(name, saved) or cls
        # The layer's own age counts and not the caller's. What a stand-in does already must not be done twice.
        is_done = config.get("activity_regularizer") is not None or not options.is_built_in(cls)
        made = None if is_done else self.writer.age_of(saved)
        with age.assumed(made or age.FileAge("2.15.0")):
            return cls(**config)

    def _option(self, key: str, value: Any) -> Any:
        if isinstance(value, str) and (key.endswith("activation") or key in ("function", "fn")):
            return self.function(value, "metrics" if key == "fn" else "activations")
        if key == "output_shape" and isinstance(value, list):
            return tuple(value)
        return self.revive(value, module_for(key))

    def _custom(self, cls: Any, saved: Dict[str, Any], subject: str) -> Any:
        made = self.writer.age_of(saved)
        ready: Dict[str, Any] = {}
        config = {key: self._for_custom(key, value, ready, made is None) for key, value in saved["config"].items()}
        config = options.translate(cls, config, subject, is_custom=True) if isinstance(cls, type) else config
        with keras.utils.custom_object_scope(ready), age.assumed(made or age.current()):
            instance = cls.from_config(config) if hasattr(cls, "from_config") else cls(**config)
        if isinstance(instance, keras.Model):
            graphs.build_subclass(instance, saved.get("build_config"))
        return instance

    def _for_custom(self, key: str, value: Any, ready: Dict[str, Any], is_modern: bool) -> Any:
        """A custom `from_config` deserializes its parts itself, so each is made here and left under a name."""
        if isinstance(value, list):
            return [self._for_custom(key, each, ready, is_modern) for each in value]
        if isinstance(value, str) and "activation" in key and value in ACTIVATIONS and is_modern:
            return ACTIVATIONS[value].__name__
        if isinstance(value, dict) and not is_object(value):
            return {name: self._for_custom(name, each, ready, is_modern) for name, each in value.items()}
        part = self.revive(value, module_for(key))
        if not is_object(value) or not callable(part):
            return part
        if not hasattr(part, "get_config"):
            name = part.__name__ if part.__name__.isidentifier() else f"function_{id(part)}"
            ready[name] = part
            return name
        name = f"Ready{id(part)}"
        ready[name] = type(name, (), {"from_config": staticmethod(lambda config: part)})
        return {"class_name": name, "config": {}}


def module_for(key: str) -> str:
    return next((each for each in _MODULES if key.endswith(each[:-1])), "")


def class_named(name: str, saved_module: Any, module: str) -> Optional[type]:
    """A class of the user's that shares its name with one of Keras's is not that class."""
    origin = str(saved_module)
    if origin.partition(".")[0] not in ("keras", "compat_shims"):
        return None
    for each in sorted(
        (*_MODULES, "optimizers"), key=lambda each: (f"{origin}.".find(f".{each}.") < 0, each != module)
    ):
        holder = getattr(keras.optimizers, "schedules", None) if "." in each else getattr(keras, each)
        found = getattr(holder, name, None)
        if isinstance(found, type) and hasattr(found, "get_config"):
            return found
    return None
