"""Noticing that a TensorFlow checkpoint holds Keras 3's objects. Others are restored with no hook on their objects."""

from functools import partial
from typing import Any

from compat_shims._libraries.keras.newer_files.saved_files import is_flat_optimizer
from compat_shims.toolkit import Call, Change, argument

_CHECKPOINTS = "tf.python.checkpoint."
_MARK = "_compat_shims_is_from_keras_3"
_ONLY_IN_KERAS_3 = {"_outbound_nodes", "_trainable_variables_indices", "_compiled_trainable_state"}
# A subclass on Keras 2 may have used these names too.
_LIKELY_KERAS_3 = {"_kernel", "_embeddings"}


def watch(change: Change) -> None:
    change.wrap(_CHECKPOINTS + "checkpoint._CheckpointRestoreCoordinator", partial(_on_reading, change))


def _on_reading(change: Change, call: Call) -> Any:
    objects = [{child.local_name for child in node.children} for node in argument(call, 0, "object_graph_proto").nodes]
    is_sure = any(names & _ONLY_IN_KERAS_3 or names == {"_kernel", "bias"} for names in objects)
    if is_sure or any(names & _LIKELY_KERAS_3 or is_flat_optimizer(names) for names in objects):
        vars(call.instance)[_MARK] = is_sure
        change.wrap(_CHECKPOINTS + "restore.CheckpointPosition.bind_object", partial(_on_pairing, change))
    return call.proceed()


def _on_pairing(change: Change, call: Call) -> Any:
    is_new = call.proceed()
    if is_new and _MARK in vars(call.instance.checkpoint):
        from compat_shims._libraries.keras.newer_files.newer_checkpoints import Pairing

        Pairing(change, call.instance).prepare(argument(call, 0, "trackable"), vars(call.instance.checkpoint)[_MARK])
    return is_new
