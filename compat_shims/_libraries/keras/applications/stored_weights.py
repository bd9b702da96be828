"""Weights that were saved from today's layout of a ready-made model, for a model that has the old one.

Keras 3's checkpoints and `.weights.h5` files know a layer only by its place. The old layouts have further layers with
no weights, and in ResNet50 the shortcuts come after the branches that they now precede.
"""

import re
from typing import Any, Dict, List

import keras
import tensorflow as tf

from compat_shims._libraries.keras.applications.layer_names import TODAYS_EPSILON, TODAYS_NAME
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
    model, record = argument(call, 0, "trackable"), call.instance.checkpoint
    nodes = record.object_graph_proto.nodes
    listed = _children(nodes[call.instance.proto_id]).get(internals.operations.name)
    if listed is None or not isinstance(model, keras.Function):
        return call.proceed()
    operations = list(internals.operations(model))
    saved = [child for child in nodes[listed].children if _values(nodes, child.node_id)]
    weighted = [each for each in operations if getattr(each, "weights", None)]
    shapes = tf.train.load_checkpoint(record.save_path_string).get_variable_to_shape_map()
    stored = [sorted(tuple(shapes[key]) for key in _values(nodes, child.node_id)) for child in saved]
    for order in (weighted, _in_todays_order(weighted)):
        if stored == [sorted(tuple(weight.shape) for weight in each.weights) for each in order]:
            places = [str(operations.index(each)) for each in order]
            if places != [child.local_name for child in saved]:
                call.note()
                _renumber(nodes[listed], dict(zip(places, (child.node_id for child in saved))))
                _take_todays_epsilon([] if order == weighted else weighted)
            break
    return call.proceed()


def _children(node: Any) -> Dict[str, int]:
    return {child.local_name: child.node_id for child in node.children}


def _values(nodes: Any, start: int) -> List[str]:
    """The keys of the weights in an object and in all below it."""
    reached = [start]
    for each in reached:
        reached += [child for child in _children(nodes[each]).values() if child not in reached]
    keys = (attribute.checkpoint_key for each in reached for attribute in nodes[each].attributes)
    return [key for key in keys if "seed_generator" not in key]


def _renumber(node: Any, children: Dict[str, int]) -> None:
    del node.children[:]
    for name, child in children.items():
        node.children.add(local_name=name, node_id=child)
