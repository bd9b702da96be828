"""Sequential and functional models, built by calling each layer as the description says."""

from typing import Any, Dict, List, Optional, Tuple

import tensorflow as tf

from compat_shims._libraries.keras.newer_files import operations, saved_functions
from compat_shims._libraries.keras.newer_files.installed import is_standalone, keras, rename, set_own_flag
from compat_shims._libraries.keras.newer_files.mask_arguments import Masks
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible, about, listed
from compat_shims._libraries.keras.newer_files.weight_plan import is_graph
from compat_shims._libraries.keras.shared import internals

_TENSORFLOW_CALLS = ("TFOpLambda", "SlicingOpLambda")
_ATTENTION_ORDER = ("query_mask", "value_mask", "key_mask", "attention_mask", "return_attention_scores", "training")


def build(reader: Any, saved: Dict[str, Any], cls: Any) -> Any:
    config = saved["config"]
    model = _Graph(reader).model(config, cls) if "input_layers" in config else _sequential(reader, saved)
    set_own_flag(model, config.get("trainable", True) is not False)
    return model


def _sequential(reader: Any, saved: Dict[str, Any]) -> Any:
    config = saved["config"]
    described = list(config["layers"])
    if [each["class_name"] for each in described[:2]] == ["InputLayer", "TextVectorization"]:
        # A model that was built by its first call records float32, whatever it was given.
        described[0] = {**described[0], "config": {**described[0]["config"], "dtype": "string"}}
    model = keras.Sequential(name=config.get("name"))
    for each in described:
        layer = reader.revive(each, "layers")
        with about(f"The {type(layer).__name__} {layer.name!r}"):
            model.add(layer)
    shape = config.get("build_input_shape") or (saved.get("build_config") or {}).get("input_shape")
    if shape and not model.built:
        model.build(reader.revive(shape))
    return model


def build_subclass(model: Any, build_config: Optional[Dict[str, Any]]) -> None:
    """Such a model makes its weights when it is first called."""
    shapes = (build_config or {}).get("shapes_dict") or build_config or {}
    if shapes and not model.built:
        model(*(_placeholders(shape) for name, shape in shapes.items() if "mask" not in name))


def _placeholders(shape: Any) -> Any:
    if isinstance(shape, dict):
        return {key: _placeholders(each) for key, each in shape.items()}
    if any(isinstance(each, (list, dict)) for each in shape):
        return [_placeholders(each) for each in shape]
    return tf.zeros([1 if size is None else size for size in shape], keras.backend.floatx())


class _NotYet(Exception):
    """A call needs a tensor that a later one makes."""


class _Graph:
    def __init__(self, reader: Any) -> None:
        self.reader = reader
        self.masks = Masks()
        self.layers: Dict[str, Any] = {}
        # For each name, the tensors that each of its calls gave.
        self.results: Dict[str, List[List[Any]]] = {}
        self.side_outputs: List[Tuple[Any, Optional[str]]] = []

    def model(self, config: Dict[str, Any], cls: Any) -> Any:
        pending = config["layers"]
        for saved in pending:
            self._prepare(saved)
        while pending:
            done = sum(map(len, self.results.values()))
            pending = [saved for saved in pending if not self._advance(saved)]
            if pending and done == sum(map(len, self.results.values())):
                raise Inexpressible(f"The inputs of {listed([each['name'] for each in pending])} come from nowhere.")
        inputs, outputs = self._ends(config["input_layers"]), self._ends(config["output_layers"])
        model = (cls or keras.Model)(inputs=inputs, outputs=outputs, name=config.get("name"))
        for tensor, metric in self.side_outputs:
            model.add_metric(tensor, name=metric) if metric else model.add_loss(tensor)
        return model

    def _prepare(self, saved: Dict[str, Any]) -> None:
        name, kind = saved["name"], saved["class_name"]
        self.results[name] = []
        if kind not in (*_TENSORFLOW_CALLS, "SideOutput") and not self._is_operation(saved):
            layer = self.layers[name] = self.reader.revive(saved, "layers")
            if isinstance(layer, keras.layers.InputLayer):
                self.results[name].append([layer.output])

    def _is_operation(self, saved: Dict[str, Any]) -> bool:
        """The older layout names no modules, but there only layers say whether they are trainable."""
        if "module" in saved:
            return str(saved["module"]).startswith(("keras.src.ops.", "keras.src.activations."))
        is_layer = "trainable" in saved["config"] or saved["class_name"] in ("InputLayer", "Discretization")
        return not is_layer and saved["class_name"] in operations.NAMES and not self.reader.custom_class(saved)

    def _advance(self, saved: Dict[str, Any]) -> bool:
        """Make the calls of one layer that can be made now, and say whether that was all."""
        results = self.results[saved["name"]]
        for node in saved["inbound_nodes"][len(results) :]:
            try:
                args, kwargs = self._filled(node["args"]), self._filled(node["kwargs"])
            except _NotYet:
                return False
            with about(f"The {saved['class_name']} {saved['name']!r}"):
                results.append(tf.nest.flatten(self._call(saved, list(args), kwargs)))
        return True

    def _filled(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._filled(each) for each in value]
        if not isinstance(value, dict):
            return value
        kind = value.get("class_name")
        config: Any = value.get("config", value.get("items"))
        if kind == "__keras_tensor__":
            name, call, index = self.reader.revive(config["keras_history"])
            if call >= len(self.results[name]):
                raise _NotYet
            return self.results[name][call][index]
        if kind == "__tuple__":
            return tuple(self._filled(config["value"] if isinstance(config, dict) else config))
        if kind == "__slice__":
            return slice(*(self._filled(config[key]) for key in ("start", "stop", "step")))
        return self.reader.revive(value) if kind else {key: self._filled(each) for key, each in value.items()}

    def _call(self, saved: Dict[str, Any], args: List[Any], kwargs: Dict[str, Any]) -> Any:
        name, kind, config = saved["name"], saved["class_name"], saved["config"]
        if name in self.layers:
            return self._call_layer(saved, args, kwargs)
        if kind == "SideOutput":
            self.side_outputs.append((args[0], config.get("metric_name")))
            return args[0]
        if kind in _TENSORFLOW_CALLS:
            outputs = saved_functions.call_tensorflow(config, tf.nest.flatten(args), self.reader.is_safe)
        else:
            settings = {key: self.reader.revive(value) for key, value in config.items() if key != "name"}
            outputs = operations.apply(kind, name, args, {**settings, **kwargs})
            self.masks.note_operation(kind, args, settings, outputs)
        count = len(self.results[name])
        if not is_standalone:
            _name_new_layers(outputs, tf.nest.flatten((args, kwargs)), f"{name}.call_{count}" if count else name)
        return outputs

    def _call_layer(self, saved: Dict[str, Any], args: List[Any], kwargs: Dict[str, Any]) -> Any:
        layer = self.layers[saved["name"]]
        if isinstance(layer, (keras.layers.RNN, keras.layers.Bidirectional)):
            kwargs.update(zip(("initial_state", "mask", "training"), args[1:]))
            args = args[:1] or [kwargs.pop("sequences")]
            if self.reader.writer.age_of(saved) is None:
                self.masks.withhold(args, kwargs)
        elif type(layer).__name__ == "MultiHeadAttention":
            kwargs.update(zip(_ATTENTION_ORDER, args[3:]))
            args = args[:3] + [kwargs.pop(key) for key in ("query", "value", "key")[len(args) :] if key in kwargs]
        # Earlier releases recorded `training` whether or not it was passed, and overruled it in fit() and predict().
        if not self.reader.writer.follows("3.16") and "training" in kwargs:
            if self.reader.writer.age_of(saved) is None or not (kwargs["training"] or is_graph(layer)):
                del kwargs["training"]
        self.masks.hand_over(layer, args, kwargs)
        outputs = layer(*args, **kwargs)
        self.masks.note_layer(layer, args, outputs)
        return outputs

    def _ends(self, saved: Any) -> Any:
        saved = self.reader.revive(saved)
        if isinstance(saved, dict):
            return {key: self._ends(each) for key, each in saved.items()}
        if not isinstance(saved[0], str):
            return type(saved)(self._ends(each) for each in saved)
        name, call, index = saved
        # Here, and only here, the calls of a nested functional model count from one.
        layer = self.layers.get(name)
        is_shifted = is_graph(layer) and not isinstance(layer, keras.Sequential)
        return self.results[name][call - is_shifted][index]


def _name_new_layers(outputs: Any, given: List[Any], name: str) -> None:
    """An operation may take several layers here. The last has its name, by which losses and logs know an output."""
    seen = {id(history.layer) for history in map(internals.keras_history.get, given) if history}
    pending, count = tf.nest.flatten(outputs), 0
    for tensor in pending:
        layer = getattr(internals.keras_history.get(tensor), "layer", None)
        if type(layer).__name__ in _TENSORFLOW_CALLS and id(layer) not in seen:
            seen.add(id(layer))
            rename(layer, f"{name}.{count}" if count else name)
            pending.extend(tensor.node.keras_inputs)
            count += 1
