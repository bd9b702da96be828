"""`save_weights` and `load_weights` with TensorFlow checkpoints, under the keys of tf.keras."""

import json
import os
from typing import Any, Dict

import tensorflow as tf

from compat_shims import toolkit
from compat_shims._libraries.keras.files import checkpoint_keys
from compat_shims._libraries.keras.files.checkpoint_objects import Restoration
from compat_shims._libraries.keras.files.checkpoint_optimizers import listed
from compat_shims._libraries.keras.optimizers.state.slots import plain_variable


def write(model: Any, prefix: str) -> None:
    nodes: Dict[int, Any] = {}
    root = _mirror(model, nodes)
    if getattr(model, "optimizer", None) is not None:
        root.optimizer = _mirror(model.optimizer, nodes)
    tf.train.Checkpoint(root=root).write(prefix)
    note_as_latest(prefix)


def note_as_latest(prefix: str) -> None:
    # A bare name in the state file lets the folder be moved.
    name = json.dumps(os.path.basename(prefix), ensure_ascii=False)
    with tf.io.gfile.GFile(os.path.join(os.path.dirname(prefix), "checkpoint"), "w") as state:
        state.write(f"model_checkpoint_path: {name}\nall_model_checkpoint_paths: {name}\n")


def _mirror(value: Any, nodes: Dict[int, Any]) -> Any:
    """A tree of plain trackables that has the old attributes."""
    if isinstance(value, checkpoint_keys.VARIABLES):
        return plain_variable(value)
    if id(value) not in nodes:
        node = tf.__internal__.tracking.AutoTrackable()
        # The value is kept, so that its id is not used again.
        nodes[id(value)] = node, value
        for name, child in checkpoint_keys.written(value):
            if name not in vars(node):
                setattr(node, name, _mirror(child, nodes))
    return nodes[id(value)][0]


def read(model: Any, prefix: str, needs_all: bool = False) -> Any:
    """Restore what exists now, and each unbuilt layer when it is built. Returns TensorFlow's status object."""
    root = tf.__internal__.tracking.AutoTrackable()
    status = tf.train.Checkpoint(root=root).read(prefix).expect_partial()
    if not hasattr(status._checkpoint, "object_graph_proto"):
        raise ValueError(f"The checkpoint {prefix} was written by a tf.train.Saver, whose names Keras 3 does not have.")
    restoration = Restoration.of(status._checkpoint)
    graph, optimizer = restoration.graph, getattr(model, "optimizer", None)
    saved = graph.children(0)
    if optimizer is not None and not optimizer.built and model.built and "optimizer" in saved:
        if len(graph.unread(saved["optimizer"])) > 2:
            optimizer.build(model.trainable_variables)
    if restoration.is_from_keras_3:
        status = tf.train.Checkpoint(root=model).read(prefix).expect_partial()
        graph = Restoration.of(status._checkpoint).graph
    else:
        restoration.is_known_old = restoration.is_busy = True
        restoration.take(0, model)
        restoration.is_busy = False
        # For the status object's assertions.
        root.weights_of_the_model = list(model.weights)
    missing = [weight.path for weight in model.weights if not graph.is_restored(weight)]
    if missing and len(missing) == len(model.weights):
        raise ValueError(f"The checkpoint {prefix} has none of the weights of model {model.name!r}.")
    if missing and needs_all:
        raise ValueError(f"The checkpoint {prefix} has no values for {listed(missing)}.")
    if missing and restoration.is_from_keras_3:
        toolkit.warn("keras.Model.load_weights", f"The checkpoint {prefix} has no values for {listed(missing)}.")
    restoration.settle()
    return status
