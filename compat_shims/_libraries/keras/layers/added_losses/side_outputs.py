"""Losses and metrics that were added to a model as Keras tensors."""

from typing import Any, Callable, Dict, List, Optional

import keras
from keras.src.ops.function import map_graph

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import around, unlocked


class SideOutput(keras.layers.Layer):
    """Makes its input a loss, or the metric `metric_name`."""

    def __init__(self, metric_name: Optional[str] = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.metric_name = metric_name
        self.mean = keras.metrics.Mean(name=metric_name) if metric_name else None
        self.supports_masking = True

    def compute_output_spec(self, inputs: Any) -> Any:
        return keras.KerasTensor(inputs.shape, inputs.dtype)

    def call(self, inputs: Any) -> Any:
        if self.mean is not None:
            self.mean.update_state(inputs)
        elif len(inputs.shape):
            # Of a loss for each sample, Keras 2 reported the mean and followed the gradient of the sum.
            total = keras.ops.sum(inputs)
            self.add_loss(total + keras.ops.stop_gradient(keras.ops.mean(inputs) - total))
        else:
            self.add_loss(inputs)
        return inputs

    def get_config(self) -> Dict[str, Any]:
        return {**super().get_config(), "metric_name": self.metric_name}


def add(model: Any, tensor: Any, metric_name: Optional[str] = None) -> SideOutput:
    graph = internals.functional(model) if isinstance(model, keras.Sequential) else model
    if not isinstance(graph, keras.Function):
        raise ValueError("compat_shims: a Keras tensor can be a loss or metric only of the model that it is part of.")
    layer = SideOutput(metric_name)
    _attach(graph, [layer(tensor)])
    if graph is not model:
        # A Sequential model looks for losses and metrics only in its chain of layers.
        around(model, internals.get_own_losses, lambda own: own() + internals.get_own_losses(layer)())
        around(model, internals.clear_losses, lambda clear: (clear(), internals.clear_losses(layer)()))
        internals.metrics(model).extend(layer.metrics)
    return layer


def remove(model: Any, is_unwanted: Callable[[SideOutput], bool]) -> bool:
    """Says whether there was any. The operations that led only to them go too."""
    graph = internals.functional(model) if isinstance(model, keras.Sequential) else model
    layers = {each: internals.keras_history(each).operation for each in getattr(graph, "_side_outputs", ())}
    wanted = [tensor for tensor, layer in layers.items() if not is_unwanted(layer)]
    if len(wanted) == len(layers):
        return False
    vars(graph)["_side_outputs"] = []
    needed = set(map(id, map_graph(graph.inputs, [*graph.outputs, *wanted])[2]))
    gone = [each for each in graph.operations if id(each) not in needed]
    internals.operations.override(graph, [each for each in graph.operations if id(each) in needed])
    for listed, parts in [
        (internals.layers(graph), gone),
        (internals.metrics(model), [each.mean for each in gone if isinstance(each, SideOutput)]),
    ]:
        for part in filter(listed.__contains__, parts):
            listed.remove(part)
    _attach(graph, wanted)
    return True


def reattach(model: Any) -> None:
    """A model made from a description keeps only what leads to its outputs."""
    tensors = list(model.inputs)
    found: List[Any] = []
    seen = set(map(id, tensors))
    for tensor in tensors:
        for node in internals.outbound_nodes(internals.keras_history(tensor).operation):
            if any(each is tensor for each in node.input_tensors):
                new = [each for each in node.outputs if id(each) not in seen]
                seen.update(map(id, new))
                (found if isinstance(node.operation, SideOutput) else tensors).extend(new)
    if found:
        _attach(model, found)


def _attach(graph: Any, tensors: List[Any]) -> None:
    state = vars(graph)
    extra = [*state.get("_side_outputs", ()), *tensors]
    nodes, nodes_by_depth, operations, operations_by_depth = map_graph(graph.inputs, [*graph.outputs, *extra])
    known = set(map(id, graph.operations))
    new = [each for each in operations if id(each) not in known]
    state["_side_outputs"] = extra
    internals.nodes.override(graph, nodes)
    internals.nodes_by_depth.override(graph, nodes_by_depth)
    internals.operations.override(graph, [*graph.operations, *new])
    internals.operations_by_depth.override(graph, operations_by_depth)
    with unlocked(graph):
        internals.tracker(graph).track(new)
        # Keras 3.10's Functional keeps its layers in a list that its tracker does not know.
        listed = internals.layers(graph)
        listed.extend([each for each in new if isinstance(each, keras.Layer) and each not in listed])
