"""The objects in a checkpoint, and TensorFlow's record of which of them have been restored."""

import os
import re
import weakref
from typing import Any, Dict, List, Optional, Tuple

import tensorflow as tf
from tensorflow.python.checkpoint.restore import CheckpointPosition

from compat_shims._libraries.keras.optimizers.state.slots import plain_variable

_ONLY_IN_KERAS_3 = ("_trainable_variables_indices", "_outbound_nodes")
_LIKELY_KERAS_3 = ("_kernel", "_embeddings", "_functional", "_compiled_trainable_state")
_ONLY_IN_KERAS_2 = (
    {"layer_with_weights-0"},
    {"_index_dict"},
    {"iter", "decay"},
    {"state_spec"},
    {"axis", "moving_mean"},
)
# The weights of Keras's own layers that now have an underscore in their key.
_RENAMED = re.compile(r"(^|/)(dense|conv\dd|embedding)(_\d+)?/(kernel|embeddings)$")


class Graph:
    """Objects go by their number. `record` is what TensorFlow's status object consults."""

    def __init__(self, record: Any) -> None:
        # The record holds us, and TensorFlow reports unused values when it is dropped. So we hold it only if we must.
        self.record: Any = weakref.proxy(record)
        self._find_record = weakref.ref(record)
        self.path: str = record.save_path_string
        self.nodes = record.object_graph_proto.nodes
        self.bound = record.object_by_proto_id
        self._reader: Any = None
        self._constants: Any = None
        self._stand_in = tf.__internal__.tracking.AutoTrackable()
        self._excused = 0

    def is_from_keras_3(self) -> bool:
        return self._has_any(_ONLY_IN_KERAS_3)

    def hints_at_keras_3(self) -> bool:
        """A subclass of Keras 2 may have used these names too."""
        return self._has_any(_LIKELY_KERAS_3)

    def is_from_keras_2(self) -> bool:
        """A file may show neither version."""
        for saved in map(self.children, range(len(self.nodes))):
            values = [
                each
                for name in ("kernel", "embeddings")
                if name in saved
                for each in self.nodes[saved[name]].attributes
            ]
            if any(names <= saved.keys() for names in _ONLY_IN_KERAS_2) or any(
                _RENAMED.search(each.full_name) for each in values
            ):
                return True
        return False

    def _has_any(self, names: Tuple[str, ...]) -> bool:
        return any(child.local_name in names for node in self.nodes for child in node.children)

    def children(self, node: int) -> Dict[str, int]:
        return {child.local_name: child.node_id for child in self.nodes[node].children}

    def key(self, node: int) -> str:
        """Empty for what holds no value itself."""
        return next((str(each.checkpoint_key) for each in self.nodes[node].attributes), "")

    def name(self, node: int) -> str:
        return self.key(node).partition("/.ATTRIBUTES")[0]

    def shape(self, node: int) -> Tuple[int, ...]:
        return tuple(self.record.shape_map[self.key(node)])

    def reader(self) -> Any:
        self._reader = self._reader or tf.train.load_checkpoint(self.path)
        return self._reader

    def value(self, node: int, suffix: str = "") -> Any:
        return self.reader().get_tensor(self.key(node) + suffix)

    def unread(self, node: int) -> List[int]:
        """The values below an object that have found no place."""
        seen, pending = {node}, [node]
        while pending:
            new = [
                each for each in self.children(pending.pop()).values() if each not in seen and each not in self.bound
            ]
            seen.update(new)
            pending += new
        return sorted(each for each in seen if self.key(each) and each not in self.bound)

    def bind(self, node: int, target: Any = None) -> None:
        """Count it as restored."""
        self.record = self._find_record()
        if not isinstance(target, tf.__internal__.tracking.Trackable) or isinstance(target, (list, tuple, dict)):
            target = self._stand_in
        target._maybe_initialize_trackable()
        target._update_uid = max(target._update_uid, self.record.restore_uid)
        self.bound[node] = target
        self.record.matched_proto_ids.add(node)

    def excuse(self, target: Any) -> None:
        """Keep `assert_consumed` from asking for a value that Keras 2 did not save."""
        self._excused -= 1
        self.bound[self._excused] = target

    def restore(self, node: int, target: Any) -> None:
        """For a variable, or for an object that is not Keras's."""
        self.bound.pop(node, None)
        saved = self.record.dtype_map.get(self.key(node))
        if saved is None or not hasattr(target, "assign") or saved == tf.as_dtype(target.dtype):
            CheckpointPosition(self.record, node).restore(target, self.reader())
            return
        # Some counters have another integer type now.
        if not self.is_restored(target):
            target.assign(tf.cast(self.value(node), target.dtype))
        self.bind(node, target)

    def defer(self, node: int, owner: Any) -> None:
        for name, child in self.children(node).items():
            if child not in self.bound and vars(owner).get(name) is None and self.unread(child):
                owner._deferred_dependencies.setdefault(name, []).append(CheckpointPosition(self.record, child))

    def is_restored(self, variable: Any) -> bool:
        """By this checkpoint or a later one."""
        both = (variable, plain_variable(variable))
        return any(getattr(each, "_self_update_uid", -1) >= self.record.restore_uid for each in both)

    def constant_table(self, node: int) -> Optional[Tuple[Any, ...]]:
        """A SavedModel keeps a fixed table's keys and values as constants of its graph, which is read and never run."""
        path = os.path.join(os.path.dirname(os.path.dirname(self.path)), "saved_model.pb")
        if os.path.basename(self.path) != "variables" or not tf.io.gfile.exists(path):
            return None
        if self._constants is None:
            from tensorflow.core.protobuf import saved_model_pb2

            with tf.io.gfile.GFile(path, "rb") as file:
                self._constants = saved_model_pb2.SavedModel.FromString(file.read()).meta_graphs[0]
        objects = self._constants.object_graph_def
        setup = [each.node_id for each in objects.nodes[node].children if each.local_name == "_initialize"]
        functions = [name for each in setup for name in objects.nodes[each].function.concrete_functions]
        inputs = [objects.nodes[each] for name in functions for each in objects.concrete_functions[name].bound_inputs]
        if any(each.HasField("asset") for each in inputs):
            raise ValueError(f"A vocabulary in {path} is a file among its assets, and is not restored.")
        names = [each.constant.operation for each in inputs if each.HasField("constant")]
        tensors = {
            each.name: each.attr["value"].tensor for each in self._constants.graph_def.node if each.name in names
        }
        return tuple(tf.make_ndarray(tensors[name]) for name in names) or None
