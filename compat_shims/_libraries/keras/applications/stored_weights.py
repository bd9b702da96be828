"""Weights that were saved from today's layout of a ready-made model, for a model that has the old one.

Keras 3's checkpoints and `.weights.h5` files know a layer only by its place. The old layouts have further layers with
no weights, and in ResNet50 the shortcuts come after the branches that they now precede.
"""

import re
from typing import Any, Dict, List

import keras

from compat_shims._libraries.keras.applications.layer_names import TODAYS_EPSILON, TODAYS_NAME
from compat_shims._libraries.keras.files.checkpoint_graph import Graph
from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import Call, argument


def _in_todays_order(operations: List[Any]) -> List[Any]:
    by_name = {vars(each).get(TODAYS_NAME): each for each in operations}

    def in_place_of(layer: Any) -> Any:
        found = re.fullmatch(r"(conv\d_block1_)([03])(_conv|_bn)", vars(layer).get(TODAYS_NAME, ""))
        return by_name.get(f"{found[1]}{3 - int(found[2])}{found[3]}", layer) if found else layer

    return list(map(in_place_of, operations))


def _take_todays_epsilon(layers: List[Any]) -> None:
    """The weights are only right with the epsilon that they were trained with."""
    for layer in layers:
        if re.fullmatch(r"conv\d(_block\d_\d)?_bn", vars(layer).get(TODAYS_NAME, "")) and layer.name.startswith("bn"):
            layer.epsilon = TODAYS_EPSILON


def load_weights(call: Call) -> Any:
    try:
        return call.proceed()
    except ValueError:
        layers = internals.all_layers(call.instance)
        lists = [internals.operations(each) for each in layers if isinstance(each, keras.Function)]
        before = [list(each) for each in lists]
        if list(map(_in_todays_order, before)) == before:
            raise
    try:
        for operations in lists:
            operations[:] = _in_todays_order(operations)
        result = call.proceed()
    finally:
        for operations, original in zip(lists, before):
            operations[:] = original
    call.note()
    _take_todays_epsilon(layers)
    return result


def renumber_checkpoint(call: Call) -> Any:
    """Only the description that TensorFlow has read into memory is changed."""
    model, graph = argument(call, 0, "trackable"), Graph(call.instance.checkpoint)
    listed = graph.children(call.instance.proto_id).get(internals.operations.name)
    if listed is None or not isinstance(model, keras.Function):
        return call.proceed()
    operations = list(internals.operations(model))
    values = {place: _values(graph, node) for place, node in graph.children(listed).items()}
    saved = {place: node for place, node in graph.children(listed).items() if values[place]}
    weighted = [each for each in operations if getattr(each, "weights", None)]
    stored = [sorted(map(graph.shape, values[place])) for place in saved]
    for order in (weighted, _in_todays_order(weighted)):
        if stored == [sorted(tuple(weight.shape) for weight in each.weights) for each in order]:
            places = [str(operations.index(each)) for each in order]
            if places != list(saved):
                call.note()
                _renumber(graph.nodes[listed], dict(zip(places, saved.values())))
                _take_todays_epsilon([] if order == weighted else weighted)
            break
    return call.proceed()


def _values(graph: Graph, start: int) -> List[int]:
    """The weights in an object and in all below it."""
    reached = [start]
    for each in reached:
        reached += [child for child in graph.children(each).values() if child not in reached]
    return [each for each in reached if graph.key(each) and "seed_generator" not in graph.key(each)]


def _renumber(node: Any, children: Dict[str, int]) -> None:
    del node.children[:]
    for name, child in children.items():
        node.children.add(local_name=name, node_id=child)
