"""Connecting the layers of a model that Keras 1 or 2 described."""

from typing import Any, Callable, Dict, Iterator, List

import keras

from compat_shims._libraries.keras.layers.added_losses import side_outputs

Make = Callable[[Dict[str, Any]], Any]
_CONSTANT = "_CONSTANT_VALUE"


def sequential(make: Make, config: Any) -> Any:
    config = {"layers": config} if isinstance(config, list) else config
    model = keras.Sequential(name=config.get("name"))
    first = config["layers"][0] if config["layers"] else {"class_name": "", "config": {}}
    settings = first["config"] if isinstance(first["config"], dict) else {}
    shape = settings.get("batch_input_shape") or config.get("build_input_shape")
    if isinstance(shape, dict):
        shape = shape.get("items")
    if first["class_name"] != "InputLayer" and shape:
        dtype = settings.get("input_dtype") or settings.get("dtype")
        name = settings["name"] + "_input" if "name" in settings else None
        model.add(keras.Input(batch_shape=tuple(shape), dtype=dtype if isinstance(dtype, str) else None, name=name))
    for description in config["layers"]:
        model.add(make(description))
    return model


def functional(make: Make, config: Dict[str, Any]) -> Any:
    graph = _Graph(config, {each["name"]: make(each) for each in config["layers"]})
    waiting = {each["name"]: list(each["inbound_nodes"]) for each in config["layers"]}
    while any(waiting.values()):
        before = sum(map(len, waiting.values()))
        for name, nodes in waiting.items():
            while nodes and graph.has_inputs_of(nodes[0]):
                graph.connect(name, nodes.pop(0))
        if sum(map(len, waiting.values())) == before:
            raise ValueError(f"The saved layers {[name for name in waiting if waiting[name]]} have no inputs.")
    inputs, outputs = (_single(graph.tensors(config[key])) for key in ("input_layers", "output_layers"))
    model = keras.Model(inputs, outputs, name=config.get("name"))
    side_outputs.reattach(model)
    return model


class _Graph:
    def __init__(self, config: Dict[str, Any], layers: Dict[str, Any]) -> None:
        self.layers = layers
        self.outputs: Dict[str, List[List[Any]]] = {
            name: [[layer.output]] if isinstance(layer, keras.layers.InputLayer) else []
            for name, layer in layers.items()
        }
        # Most nested models counted their own input as their first call.
        used = list(self._references([[each["inbound_nodes"] for each in config["layers"]], config["output_layers"]]))
        self.first_call = {
            name: min([1, *(reference[1] for reference in used if reference[0] == name)])
            for name, layer in layers.items()
            if isinstance(layer, keras.Model)
        }

    def has_inputs_of(self, node: Any) -> bool:
        return all(self._call(each) < len(self.outputs[each[0]]) for each in self._references(node))

    def connect(self, name: str, node: Any) -> None:
        layer = self.layers[name]
        first = node
        while not self._is_entry(first):
            first = next(iter(first.values() if isinstance(first, dict) else first))
        keywords = self.tensors(first[3] or {}) if len(first) > 3 else {}
        inputs = self.tensors(node)
        if not (type(layer).__name__ in ("TFOpLambda", "RawOperation") and isinstance(inputs, list)):
            inputs = _single(inputs)
        if isinstance(layer, (keras.layers.RNN, keras.layers.Bidirectional)) and isinstance(inputs, list):
            inputs, keywords["initial_state"] = inputs[0], inputs[1:]
        keywords = {key: value for key, value in keywords.items() if value is not None or key not in ("name", "mask")}
        self.outputs[name].append(keras.tree.flatten(layer(inputs, **keywords)))

    def tensors(self, value: Any) -> Any:
        if self._is_entry(value):
            return value[2] if value[0] == _CONSTANT else self.outputs[value[0]][self._call(value)][value[2]]
        if isinstance(value, dict):
            return {key: self.tensors(item) for key, item in value.items()}
        return type(value)(map(self.tensors, value)) if isinstance(value, (list, tuple)) else value

    def _call(self, reference: Any) -> int:
        return int(reference[1]) - self.first_call.get(reference[0], 0)

    def _is_entry(self, value: Any) -> bool:
        is_shaped = isinstance(value, (list, tuple)) and len(value) in (3, 4) and isinstance(value[0], str)
        return is_shaped and isinstance(value[1], int) and (value[0] in self.layers or value[0] == _CONSTANT)

    def _references(self, value: Any) -> Iterator[Any]:
        if self._is_entry(value):
            yield from [value] if value[0] != _CONSTANT else []
            value = value[3:]
        if isinstance(value, (list, tuple, dict)):
            for item in value.values() if isinstance(value, dict) else value:
                yield from self._references(item)


def _single(values: Any) -> Any:
    return values[0] if isinstance(values, list) and len(values) == 1 else values
