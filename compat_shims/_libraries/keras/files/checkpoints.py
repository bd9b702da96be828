"""TensorFlow checkpoints, under the keys that tf.keras gave a model's weights.

A checkpoint names a weight by the chain of attributes that leads to it. Keras 3 has other attributes, so we save and
restore a tree of plain trackables that has the old ones.
"""

import json
import os
from typing import Any, Dict, Iterator, List, Tuple

import keras
import tensorflow as tf

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import after_build

_STATE = (keras.Variable, tf.Variable, keras.layers.Layer)


def write(model: Any, prefix: str) -> None:
    tf.train.Checkpoint(root=_Mirror().of_model(model)).write(prefix)
    # A bare name in the state file lets the folder be moved.
    name = json.dumps(os.path.basename(prefix), ensure_ascii=False)
    with tf.io.gfile.GFile(os.path.join(os.path.dirname(prefix), "checkpoint"), "w") as state:
        state.write(f"model_checkpoint_path: {name}\nall_model_checkpoint_paths: {name}\n")


def read(model: Any, prefix: str) -> Any:
    """Restore what exists now, and each unbuilt layer when it is built. Returns TensorFlow's status object."""
    keys = [key for key, _ in tf.train.list_variables(prefix)]
    optimizer = getattr(model, "optimizer", None)
    if optimizer is not None and any("/.OPTIMIZER_SLOT/" in key for key in keys):
        toolkit.warn(
            "keras.Model.load_weights",
            f"{prefix} holds the moments of an optimizer from before Keras 2.11, which are not restored. The weights "
            "are, but further training starts with a fresh optimizer.",
        )
        optimizer = None
    elif optimizer is not None and not optimizer.built and model.built:
        if any(key.startswith("optimizer/_variables/") for key in keys):
            optimizer.build(model.trainable_variables)
    mirror = _Mirror(is_waiting=True)
    root = mirror.of_model(model) if optimizer is not None else mirror.of(model)
    status = tf.train.Checkpoint(root=root).read(prefix).expect_partial()
    restored = status._checkpoint.object_by_proto_id.values() if hasattr(status, "_checkpoint") else None
    if restored is not None:
        found = set(map(id, restored))
        missing = [weight.path for weight in model.weights if id(weight.value) not in found]
        if missing and len(missing) == len(model.weights):
            raise ValueError(f"The checkpoint {prefix} has none of the weights of model {model.name!r}.")
        if missing:
            toolkit.warn("keras.Model.load_weights", f"The checkpoint {prefix} has no values for {', '.join(missing)}.")
    return status


class _Mirror:
    def __init__(self, is_waiting: bool = False) -> None:
        self.is_waiting = is_waiting
        self.nodes: Dict[int, Any] = {}

    def of_model(self, model: Any) -> Any:
        root = self.of(model)
        if getattr(model, "optimizer", None) is not None:
            root.optimizer = self.of(model.optimizer)
        return root

    def of(self, value: Any) -> Any:
        if isinstance(value, (keras.Variable, tf.Variable)):
            return value.value if isinstance(value, keras.Variable) else value
        if id(value) not in self.nodes:
            self.nodes[id(value)] = tf.__internal__.tracking.AutoTrackable()
            self._fill(value)
            if self.is_waiting and isinstance(value, keras.layers.Layer) and not value.built:
                after_build(value, lambda: self._fill(value))
        return self.nodes[id(value)]

    def _fill(self, owner: Any) -> None:
        """Setting an attribute restores it, if a checkpoint is waiting for it."""
        node = self.nodes[id(owner)]
        for name, child in _children(owner):
            if name not in vars(node):
                setattr(node, name, self.of(child))


def _children(owner: Any) -> Iterator[Tuple[str, Any]]:
    if isinstance(owner, (list, tuple, dict)):
        items = owner.items() if isinstance(owner, dict) else enumerate(owner)
        yield from ((str(key), item) for key, item in items if _holds_state(item))
        return
    if isinstance(owner, keras.optimizers.Optimizer):
        yield "_iterations", internals.iterations(owner)
        rate = internals.learning_rate(owner)
        yield from [("_learning_rate", rate)] if isinstance(rate, keras.Variable) else []
        yield "_variables", [variable for variable in owner.variables if variable is not rate]
        return
    if isinstance(owner, (keras.Sequential, keras.Function)):
        weighted = [layer for layer in owner.layers if layer.weights or (not layer.built and _builds_weights(layer))]
        yield from ((f"layer_with_weights-{index}", layer) for index, layer in enumerate(weighted))
    # A stateful layer's state was not saved, so that a model for another batch size could take the weights.
    states = owner.states if isinstance(owner, keras.layers.RNN) else None
    named: List[Any] = keras.tree.flatten(states or [])
    old_names = {internals.kernel.confirmed(): "kernel", internals.embeddings.confirmed(): "embeddings"}
    for name, value in list(vars(owner).items()):
        if name not in internals.BOOKKEEPING and value is not states and _holds_state(value):
            named.append(value)
            yield old_names.get(name, name), value
    for variable in internals.own_weights(owner):
        if not any(variable is other for other in named):
            yield variable.name, variable


def _builds_weights(layer: Any) -> bool:
    """Whether an unbuilt layer is going to count among the layers with weights."""
    builds = [vars(cls)["build"] for cls in type(layer).__mro__ if "build" in vars(cls)]
    makes_own = any("add_weight" in getattr(getattr(build, "__code__", None), "co_names", ()) for build in builds)
    return makes_own or any(inner.weights or _builds_weights(inner) for inner in internals.layers(layer))


def _holds_state(value: Any) -> bool:
    if isinstance(value, (list, tuple, dict)):
        return any(map(_holds_state, value.values() if isinstance(value, dict) else value))
    return isinstance(value, _STATE)
