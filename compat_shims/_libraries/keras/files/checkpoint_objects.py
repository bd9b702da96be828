"""Restoring Keras objects from the checkpoints of Keras 2. TensorFlow restores all else, and keeps the tally."""

from typing import Any, Dict, List, Set, Tuple

import keras
import tensorflow as tf

from compat_shims import toolkit
from compat_shims._libraries.keras.files import adapted_layers, checkpoint_keys
from compat_shims._libraries.keras.files.checkpoint_graph import Graph
from compat_shims._libraries.keras.files.checkpoint_keys import CONTAINERS, VARIABLES
from compat_shims._libraries.keras.files.checkpoint_optimizers import OptimizerState, listed
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import after_build, passed_on
from compat_shims.toolkit import Call, Change, argument

_KERAS = (keras.Layer, keras.optimizers.Optimizer)


def on_restore(change: Change, binding: str, call: Call) -> Any:
    """TensorFlow is about to match an object, and all that hangs from it, with a part of a checkpoint."""
    restoration = Restoration.of(call.instance.checkpoint)
    if restoration.is_from_keras_3 or restoration.is_busy:
        return call.proceed()
    change.wrap(binding, _on_binding)
    restoration.is_busy = True
    try:
        result = call.proceed()
    finally:
        restoration.is_busy = False
    with passed_on():
        restoration.settle()
    return result


def _on_binding(call: Call) -> Any:
    """The answer says whether TensorFlow is to go on into the object's parts."""
    target, node = argument(call, 0, "trackable"), call.instance.proto_id
    if not isinstance(target, _KERAS):
        return call.proceed()
    restoration = Restoration.of(call.instance.checkpoint)
    if restoration.is_from_keras_3 or node in restoration.graph.bound or not restoration.is_old(node, target):
        return call.proceed()
    call.note("Reading a checkpoint with the keys of Keras 2.")
    with passed_on():
        restoration.take(node, target)
    return False


class Restoration:
    """One reading of one checkpoint. It lasts as long as a layer or an optimizer waits for its values."""

    def __init__(self, record: Any) -> None:
        self.graph = Graph(record)
        self.is_from_keras_3 = self.graph.is_from_keras_3()
        self.is_known_old = not self.is_from_keras_3 and self.graph.is_from_keras_2()
        self.is_busy = False
        self.unfinished: Dict[int, Any] = {}
        self.optimizers: List[OptimizerState] = []
        self.watched: Set[int] = set()
        self.reported: Set[int] = set()

    @staticmethod
    def of(record: Any) -> "Restoration":
        if "_keras_2" not in vars(record):
            record._keras_2 = Restoration(record)
        return record._keras_2

    def is_old(self, node: int, target: Any) -> bool:
        """Where the file alone does not say, the objects may. Some subclassed models have the same keys in both."""
        seen, pending = {node}, [(node, target)]
        while pending and not self.is_known_old:
            node, target = pending.pop()
            saved = self.graph.children(node)
            self.is_known_old = checkpoint_keys.shows_keras_2(target, saved)
            # With the same keys, all that differs is that Keras 3 loses the values of a layer that is built later.
            if isinstance(target, keras.Layer) and not target.built and self.graph.unread(node):
                self.is_known_old |= age.current().is_old and not self.graph.hints_at_keras_3()
            if isinstance(target, (keras.Layer, tf.Module, *CONTAINERS)):
                for name, part in checkpoint_keys.parts(target, saved).items():
                    pending += [] if saved[name] in seen else [(saved[name], part)]
                    seen.add(saved[name])
        return self.is_known_old

    def take(self, node: int, target: Any) -> None:
        if isinstance(target, VARIABLES) or not isinstance(target, (*_KERAS, keras.Metric, *CONTAINERS)):
            self.graph.restore(node, target)
            return
        self.graph.bind(node, target)
        if isinstance(target, keras.optimizers.Optimizer):
            self.optimizers.append(OptimizerState(self.graph, node, target))
            for variable in target.variables:
                self.graph.excuse(variable)
        elif adapted_layers.lookup_in(target) is not None:
            self._take_vocabulary(node, adapted_layers.lookup_in(target))
        else:
            self.unfinished[node] = target
            self._take_parts(node, target)

    def settle(self) -> None:
        """Restore what has come to exist, check the layers that are complete, and wait for the others."""
        if self.is_busy or not (self.unfinished or self.optimizers):
            return
        self.is_busy = True
        try:
            with tf.init_scope():
                self._settle()
        finally:
            self.is_busy = False

    def _settle(self) -> None:
        for node, target in list(self.unfinished.items()):
            self._take_parts(node, target)
        self.optimizers = [state for state in self.optimizers if not state.restore()]
        layers = [(node, each) for node, each in self.unfinished.items() if isinstance(each, keras.Layer)]
        for waiting in [each for _, each in layers if not each.built] + [state.outer for state in self.optimizers]:
            self._watch(waiting)
        self._check([(node, layer) for node, layer in layers if layer.built])
        for node, target in list(self.unfinished.items()):
            if getattr(target, "built", not self.graph.unread(node)):
                self._leave(node, self.unfinished.pop(node))

    def _take_parts(self, node: int, owner: Any) -> None:
        graph, saved = self.graph, self.graph.children(node)
        if adapted_layers.learns_bins(owner) and saved.get("summary", node) not in graph.bound:
            adapted_layers.set_bins(owner, graph.value(saved["summary"]))
            graph.bind(saved["summary"])
        if any(each not in graph.bound for each in saved.values()):
            for name, part in checkpoint_keys.parts(owner, saved).items():
                if saved[name] not in graph.bound:
                    self.take(saved[name], part)

    def _take_vocabulary(self, node: int, lookup: Any) -> None:
        """Before 2.6 the table was among the values. Since then only a SavedModel has it."""
        graph, saved = self.graph, self.graph.children(node)
        for inner in ("_lookup_layer", "_index_lookup_layer"):
            saved.update(graph.children(saved[inner]) if inner in saved else {})
        table = None
        if "_table" in saved and graph.key(saved["_table"]):
            table = (graph.value(saved["_table"], "-keys"), graph.value(saved["_table"], "-values"))
        elif not adapted_layers.has_vocabulary(lookup) and saved.keys() & {"lookup_table", "_table"}:
            table = graph.constant_table(saved.get("lookup_table") or saved["_table"])
        if table is not None and len(table[0]):
            weights = [saved[name] for name in ("idf_weights", "tf_idf_weights", "_tf_idf_weights") if name in saved]
            adapted_layers.set_table(lookup, table[0], table[1], graph.value(weights[0]) if weights else None)
        # The rest is scratch space of `adapt`.
        for each in graph.unread(node):
            graph.bind(each)
        for value in vars(lookup).values():
            if isinstance(value, (tf.Variable, tf.lookup.experimental.MutableHashTable)):
                graph.excuse(value)

    def _watch(self, target: Any) -> None:
        def resume() -> None:
            self.watched.discard(id(target))
            self.settle()

        if id(target) not in self.watched:
            self.watched.add(id(target))
            after_build(target, resume)

    def _check(self, layers: List[Tuple[int, Any]]) -> None:
        """Keras 2 let a model and a checkpoint differ, but inside its own layers that means weights were lost."""
        graph = self.graph
        missing: List[str] = []
        spare: List[str] = []
        for node, layer in reversed(layers):
            unset = [each for each in layer.weights if not graph.is_restored(each) and id(each) not in self.reported]
            self.reported.update(map(id, unset))
            missing += [weight.path for weight in unset]
            if unset and checkpoint_keys.is_built_in(layer) and not isinstance(layer, keras.Model):
                left = [graph.name(each) for each in graph.unread(node)]
                if left:
                    raise ValueError(
                        f"The checkpoint {graph.path} does not fit layer {layer.name!r}. It has no values for "
                        f"{listed([weight.path for weight in unset])}, and the layer has no place for {listed(left)}."
                    )
            for name, each in graph.children(node).items():
                if name.startswith(checkpoint_keys.WEIGHTED) and each not in graph.bound:
                    spare += map(graph.name, graph.unread(each))
            if isinstance(layer, keras.layers.Normalization):
                layer.finalize_state()
        if missing:
            toolkit.warn("keras.checkpoint_keys", f"The checkpoint {graph.path} has no values for {listed(missing)}.")
        if spare:
            toolkit.warn("keras.checkpoint_keys", f"The model has no layers for {listed(spare)} of {graph.path}.")

    def _leave(self, node: int, owner: Any) -> None:
        """TensorFlow restores what is assigned to a built layer later on, as its optimizer is by `compile`."""
        if isinstance(owner, keras.layers.RNN):
            for state in keras.tree.flatten(owner.states or []):
                self.graph.excuse(state)
        if isinstance(owner, keras.Layer):
            self.graph.defer(node, owner)
