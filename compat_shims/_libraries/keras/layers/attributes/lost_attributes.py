"""Each function or property here stands in for the attribute of its name."""

from typing import Any, List

import keras

from compat_shims._libraries.keras.layers.subclasses.own_weights import WeightList
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import plain_name


def _calls(layer: Any) -> List[Any]:
    """Pairs of inputs and outputs. A model's first is that of its own graph."""
    graph = internals.functional.get(layer) or layer
    own = [(graph.input, graph.output)] if isinstance(graph, keras.Function) else []
    nodes = internals.inbound_nodes(layer)
    return own + [(_single(node.input_tensors or node.outputs), _single(node.outputs)) for node in nodes]


def _single(tensors: Any) -> Any:
    return tensors[0] if len(tensors) == 1 else list(tensors)


def _at(layer: Any, index: int, side: int) -> Any:
    calls = _calls(layer)
    if not calls:
        raise AttributeError(f"Layer {layer.name!r} gets inputs and outputs with its first call, and has had none.")
    if index >= len(calls):
        raise ValueError(f"There is no node {index}: those of layer {layer.name!r} go from 0 to {len(calls) - 1}.")
    return calls[index][side]


def _shapes(tensors: Any) -> Any:
    return keras.tree.map_structure(lambda x: tuple(x.shape), tensors)


def _masks(tensors: Any) -> Any:
    return keras.tree.map_structure(internals.keras_mask.get, tensors)


def _only_shape(layer: Any, side: int) -> Any:
    shape = _shapes(_at(layer, 0, side))
    if any(_shapes(call[side]) != shape for call in _calls(layer)):
        raise AttributeError(f"The layer {layer.name!r} was called with several shapes. Use get_output_shape_at.")
    layer_age = age.of(layer) or age.current()
    is_listed = isinstance(layer, keras.layers.InputLayer) and not layer_age.is_standalone_before("2.4")
    return [shape] if is_listed else shape


def get_input_at(layer: Any, node_index: int) -> Any:
    return _at(layer, node_index, 0)


def get_output_at(layer: Any, node_index: int) -> Any:
    return _at(layer, node_index, 1)


def get_input_shape_at(layer: Any, node_index: int) -> Any:
    return _shapes(_at(layer, node_index, 0))


def get_output_shape_at(layer: Any, node_index: int) -> Any:
    return _shapes(_at(layer, node_index, 1))


def get_input_mask_at(layer: Any, node_index: int) -> Any:
    return _masks(_at(layer, node_index, 0))


def get_output_mask_at(layer: Any, node_index: int) -> Any:
    return _masks(_at(layer, node_index, 1))


def apply(layer: Any, inputs: Any, *args: Any, **kwargs: Any) -> Any:
    return layer(inputs, *args, **kwargs)


def _batch_input_shape(layer: Any) -> Any:
    if isinstance(layer, keras.layers.InputLayer):
        return layer.batch_shape
    if "_old_input" in vars(layer):
        return layer._old_input["batch_shape"]
    shape = internals.input_shape_arg.get(layer)
    if shape is None:
        raise AttributeError(f"The layer {layer.name!r} was given no input shape, so it has no batch_input_shape.")
    return (None, *shape)


def _rename(layer: Any, name: str) -> None:
    layer.name = plain_name(name)


def _inbound_layers(node: Any) -> Any:
    layers = [internals.keras_history(tensor).operation for tensor in node.input_tensors]
    return layers if age.current().is_standalone_before("2.4") else _single(layers)


input_shape = property(lambda layer: _only_shape(layer, 0))
output_shape = property(lambda layer: _only_shape(layer, 1))
input_mask = property(lambda layer: get_input_mask_at(layer, 0))
output_mask = property(lambda layer: get_output_mask_at(layer, 0))
inbound_nodes = property(internals.inbound_nodes)
outbound_nodes = property(internals.outbound_nodes)
batch_input_shape = property(_batch_input_shape)
updates = property(lambda layer: [])
submodules = property(lambda layer: tuple(internals.all_layers(layer, include_self=False)))
dynamic = property(lambda layer: False)
_name = property(lambda layer: layer.name, _rename)
_trainable_weights = property(lambda layer: WeightList(layer, True, internals.trainable_variables(layer)))
_non_trainable_weights = property(lambda layer: WeightList(layer, False, internals.non_trainable_variables(layer)))
input_names = property(lambda model: [internals.keras_history(tensor).operation.name for tensor in model.inputs])
output_names = property(lambda model: [internals.keras_history(tensor).operation.name for tensor in model.outputs])
inbound_layers = property(_inbound_layers)
outbound_layer = property(lambda node: node.operation)
