"""Each function or property here stands in for the attribute of its name."""

from typing import Any, List

import keras

from compat_shims._libraries.keras.backend.statistics_updates import updates_of
from compat_shims._libraries.keras.layers.subclasses.own_weights import WeightList
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.moved_helpers import map_shape_structure
from compat_shims._libraries.keras.shared.one_layer import plain_name
from compat_shims.toolkit import resolve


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


def compute_output_signature(layer: Any, input_signature: Any) -> Any:
    import tensorflow as tf

    shapes = layer.compute_output_shape(tf.nest.map_structure(lambda spec: tuple(spec.shape), input_signature))
    if isinstance(shapes, tf.TensorShape):
        return tf.TensorSpec(shapes, layer.compute_dtype)
    return map_shape_structure(lambda shape: tf.TensorSpec(shape, layer.compute_dtype), shapes)


def _set_dtype_policy(layer: Any, dtype: Any) -> None:
    layer.dtype_policy = dtype


def _name_scope(layer: Any) -> Any:
    import tensorflow as tf

    return tf.name_scope(layer.name)


def _takes(layer: Any, argument: str) -> bool:
    parameters = internals.call_signature(layer).parameters
    return argument in parameters or any(each.kind is each.VAR_KEYWORD for each in parameters.values())


def _given_input_shape(layer: Any) -> Any:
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
batch_input_shape = _batch_input_shape = property(_given_input_shape)
updates = property(updates_of)
updates_when_copied = property(lambda layer: [])
submodules = property(lambda layer: tuple(internals.all_layers(layer, include_self=False)))
dynamic = property(lambda layer: False)
_name = property(lambda layer: layer.name, _rename)
_trainable_weights = property(lambda layer: WeightList(layer, True, internals.trainable_variables(layer)))
_non_trainable_weights = property(lambda layer: WeightList(layer, False, internals.non_trainable_variables(layer)))
input_names = property(lambda model: [internals.keras_history(tensor).operation.name for tensor in model.inputs])
output_names = property(lambda model: [internals.keras_history(tensor).operation.name for tensor in model.outputs])
inbound_layers = property(_inbound_layers)
outbound_layer = property(lambda node: node.operation)
name_scope = property(_name_scope)
_activity_regularizer = property(lambda layer: layer.activity_regularizer)
_autocast = property(lambda layer: layer.autocast)
_compute_dtype = property(lambda layer: layer.compute_dtype)
_compute_dtype_object = property(lambda layer: resolve("tensorflow.as_dtype")(layer.compute_dtype))
_dtype = property(lambda layer: layer.dtype)
_build_input_shape = property(lambda layer: next(iter((internals.build_shapes_dict(layer) or {}).values()), None))
_expects_training_arg = property(lambda layer: _takes(layer, "training"))
_expects_mask_arg = property(lambda layer: _takes(layer, "mask"))
_self_tracked_trackables = property(lambda layer: list(internals.layers(layer)))
_is_graph_network = property(lambda model: isinstance(internals.functional.get(model) or model, keras.Function))
