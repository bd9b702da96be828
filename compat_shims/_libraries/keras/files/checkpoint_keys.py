"""A checkpoint names a weight by the chain of attributes that leads to it, and Keras 3 has other attributes."""

from typing import Any, Dict, Iterator, List, Optional, Tuple

import keras
import tensorflow as tf

from compat_shims._libraries.keras.files import adapted_layers
from compat_shims._libraries.keras.shared import any_keras_3, internals

VARIABLES = (any_keras_3.weight_class(), tf.Variable)
CONTAINERS = (list, tuple, dict)
WEIGHTED = "layer_with_weights-"
_DEPTHWISE = (keras.layers.DepthwiseConv1D, keras.layers.DepthwiseConv2D)


def is_graph(layer: Any) -> bool:
    return isinstance(layer, (keras.Sequential, keras.Function))


def is_built_in(layer: Any) -> bool:
    return type(layer).__module__.startswith(("keras.", "compat_shims."))


def written(owner: Any) -> Iterator[Tuple[str, Any]]:
    """The parts of a layer, optimizer or container that are saved, under their old names."""
    if isinstance(owner, CONTAINERS):
        yield from ((key, item) for key, item in _items(owner) if _holds_state(item))
        return
    if isinstance(owner, keras.optimizers.Optimizer):
        yield "_iterations", internals.iterations(owner)
        rate = internals.learning_rate(owner)
        yield from [("_learning_rate", rate)] if any_keras_3.is_weight(rate) else []
        yield "_variables", [variable for variable in owner.variables if variable is not rate]
        return
    if is_graph(owner):
        yield from ((f"{WEIGHTED}{index}", layer) for index, layer in enumerate(_weighted(owner, None)))
    if adapted_layers.learns_bins(owner):
        yield "summary", tf.Variable(owner.summary, trainable=False)
    # A stateful layer's state was not saved, so that a model for another batch size could take the weights.
    states = owner.states if isinstance(owner, keras.layers.RNN) else None
    named: List[Any] = keras.tree.flatten(states or [])
    old_names = {new: old for old, new in _renamed(owner).items()}
    for name, value in list(vars(owner).items()):
        if name not in internals.BOOKKEEPING and value is not states and _holds_state(value):
            named.append(value)
            yield old_names.get(name, name), value
    for variable in internals.own_weights(owner) if isinstance(owner, keras.Layer) else ():
        if not any(variable is other for other in named):
            yield variable.name, variable


def parts(owner: Any, saved: Dict[str, int]) -> Dict[str, Any]:
    """What each of the names in a checkpoint stands for, as far as that exists yet."""
    if isinstance(owner, CONTAINERS):
        return {key: item for key, item in _items(owner) if key in saved and _is_saveable(item)}
    found = {weight.name: weight for weight in internals.own_weights(owner)} if isinstance(owner, keras.Layer) else {}
    found.update((name, value) for name, value in vars(owner).items() if name in saved and _is_saveable(value))
    found.update((old, vars(owner)[new]) for old, new in _renamed(owner).items() if new in vars(owner))
    if isinstance(owner, keras.layers.RNN):
        found.pop("states", None)
    if is_graph(owner):
        found.update(_numbered_layers(owner, saved))
    return {name: found[name] for name in saved if found.get(name) is not None}


def shows_keras_2(owner: Any, saved: Dict[str, int]) -> bool:
    """Whether any of these names is one that Keras 3 would not have written for this object."""
    if isinstance(owner, keras.optimizers.Optimizer):
        return "iter" in saved or "_variables" in saved
    if not isinstance(owner, keras.Layer):
        return False
    names = {WEIGHTED + "0", "keras_api", *_renamed(owner)}
    names.update(weight.name for weight in internals.own_weights(owner) if weight.name not in vars(owner))
    if adapted_layers.learns_bins(owner):
        names.add("summary")
    if adapted_layers.lookup_in(owner) is not None:
        names.update(("_table", "_index_lookup_layer"))
    return not names.isdisjoint(saved)


def _renamed(owner: Any) -> Dict[str, str]:
    if isinstance(owner, _DEPTHWISE):
        return {"depthwise_kernel": "kernel"}
    if isinstance(owner, keras.layers.Normalization):
        return {"mean": "adapt_mean", "variance": "adapt_variance"}
    rows = {"kernel": internals.kernel, "embeddings": internals.embeddings}
    properties = {old: getattr(getattr(type(owner), old, None), "fget", None) for old in rows}
    return {
        old: rows[old].confirmed()
        for old, getter in properties.items()
        if getter is not None and getter.__module__.startswith(("keras.", "compat_shims."))
    }


def _numbered_layers(model: Any, saved: Dict[str, int]) -> Dict[str, Any]:
    count = sum(name.startswith(WEIGHTED) for name in saved)
    layers, weighted = model.layers, _weighted(model, count)
    has_same_layers = sum(name.startswith("layer-") for name in saved) == len(layers)
    # Whether a layer that is not built will have weights is a guess, so its place among all the layers is surer.
    if len(weighted) != count and not all(layer.built for layer in layers):
        if has_same_layers:
            return {f"layer-{index}": layer for index, layer in enumerate(layers)}
        if not model.built:
            return {}
    found = {f"{WEIGHTED}{index}": layer for index, layer in enumerate(weighted)}
    # A vocabulary that was given is no weight, but a SavedModel leaves it out of the layer's description.
    for index, layer in enumerate(layers if has_same_layers else ()):
        if layer not in weighted and adapted_layers.lacking_vocabulary(layer):
            found[f"layer-{index}"] = layer
    return found


def _weighted(model: Any, count: Optional[int]) -> List[Any]:
    """A learnt vocabulary counted as a weight. So did a given one before 2.6, and in our own older files neither."""

    def having(state: Any) -> List[Any]:
        return [each for each in model.layers if each.weights or state(each) or _builds_weights(each)]

    tests = (
        adapted_layers.learns,
        lambda layer: adapted_layers.learns(layer) or adapted_layers.lookup_in(layer) is not None,
        lambda layer: False,
    )
    return next((found for found in map(having, tests) if count in (None, len(found))), None) or having(tests[0])


def _builds_weights(layer: Any) -> bool:
    """Whether an unbuilt layer is going to count among the layers with weights."""
    if layer.built and not isinstance(layer, keras.Model):
        return False
    builds = [vars(cls)["build"] for cls in type(layer).__mro__ if "build" in vars(cls)]
    makes_own = any("add_weight" in getattr(getattr(build, "__code__", None), "co_names", ()) for build in builds)
    inner = internals.layers(layer)
    return (makes_own and not layer.built) or any(each.weights or _builds_weights(each) for each in inner)


def _items(container: Any) -> Iterator[Tuple[str, Any]]:
    if isinstance(container, dict):
        yield from ((str(key), item) for key, item in container.items())
    else:
        yield from zip(getattr(container, "_fields", ()), container)
        yield from ((str(index), item) for index, item in enumerate(container))


def _holds_state(value: Any) -> bool:
    if isinstance(value, CONTAINERS):
        return any(map(_holds_state, value.values() if isinstance(value, dict) else value))
    return isinstance(value, (*VARIABLES, keras.Layer, tf.Module))


def _is_saveable(value: Any) -> bool:
    return isinstance(value, (*VARIABLES, *CONTAINERS, keras.Layer, keras.Metric, tf.__internal__.tracking.Trackable))
