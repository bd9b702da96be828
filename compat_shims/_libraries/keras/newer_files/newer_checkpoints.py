"""TensorFlow checkpoints of Keras 3's objects, whose attributes have other names than Keras 2's.

As TensorFlow pairs each saved object with a live one, the saved one gets the names that the live one will ask for.
Only the copy of the object graph in memory is changed.
"""

from types import SimpleNamespace
from typing import Any, Dict, List, Optional

import tensorflow as tf

from compat_shims._libraries.keras.newer_files import optimizer_state
from compat_shims._libraries.keras.newer_files.installed import keras
from compat_shims._libraries.keras.newer_files.options import is_built_in
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible, explained, listed
from compat_shims._libraries.keras.newer_files.saved_files import is_flat_optimizer
from compat_shims._libraries.keras.newer_files.weight_plan import (
    all_layers,
    is_graph,
    is_layer,
    layers_in,
    owned_weights,
)
from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import Change

_RENAMED = (
    ("Dense", "_kernel", "kernel"),
    ("Conv", "_kernel", "kernel"),
    ("Embedding", "_embeddings", "embeddings"),
    ("DepthwiseConv", "kernel", "depthwise_kernel"),
)
_BOOKKEEPING = ("_seed_generators", "_loss_tracker", "_compile_metrics", "_compile_loss")
# Of built-in layers. A program's own class may have a part under such a name.
_PASSING_STATE = ("seed_generator", "generator", "states")
_NOT_PARTS = ("_inbound_nodes", "_outbound_nodes", "optimizer")


class Pairing:
    def __init__(self, change: Change, position: Any) -> None:
        self.change = change
        self.record = position.checkpoint
        self.nodes = self.record.object_graph_proto.nodes
        self.node = position.proto_id
        self.saved = self.children(self.node)

    def children(self, node: int) -> Dict[str, int]:
        return {child.local_name: child.node_id for child in self.nodes[node].children}

    def items(self, name: str, holder: Optional[int] = None) -> List[int]:
        saved = self.saved if holder is None else self.children(holder)
        found = self.children(saved[name]) if name in saved else {}
        return [found[key] for key in sorted(filter(str.isdigit, found), key=int)]

    def alias(self, name: str, node: int) -> None:
        if name not in self.saved:
            self.nodes[self.node].children.add(local_name=name, node_id=node)

    def drop(self, *names: str) -> None:
        """They stay in the graph, where TensorFlow looks for the name of each value that it reports."""
        for child in self.nodes[self.node].children:
            if child.local_name in names:
                child.local_name = "keras_3_" + child.local_name

    def values_under(self, start: int, skipping: Any) -> List[int]:
        nodes = [start]
        seen = {start}
        for node in nodes:
            new = {each for name, each in self.children(node).items() if name not in skipping} - seen
            seen.update(new)
            nodes.extend(new)
        return [node for node in nodes if self.nodes[node].attributes]

    def excuse(self, start: int) -> None:
        """So that TensorFlow does not report as unused what Keras 2 keeps in no variable."""
        for node in self.values_under(start, _NOT_PARTS):
            del self.nodes[node].attributes[:]

    def prepare(self, live: Any, is_sure: bool) -> None:
        with explained(self.record.save_path_string):
            if is_layer(live):
                self._layer(live, is_sure)
            elif hasattr(live, "apply_gradients") and internals.variable_indices.name in self.saved:
                self._optimizer(live)
            elif hasattr(live, "apply_gradients") and is_flat_optimizer({*self.saved}):
                self._flat_optimizer(live)

    def _layer(self, layer: Any, is_sure: bool) -> None:
        lineage = " ".join(cls.__name__ for cls in type(layer).__mro__ if is_built_in(cls))
        for kind, new, old in _RENAMED:
            if kind in lineage and new in self.saved and old not in self.saved:
                self.change.note()
                self.alias(old, self.saved[new])
        if not is_sure:
            return
        for name in {*self.saved} & {*_BOOKKEEPING, *(_PASSING_STATE if is_built_in(type(layer)) else ())}:
            self.excuse(self.saved[name])
            self.drop(name)
        if is_graph(layer) and {"_functional", "_operations"} & {*self.saved}:
            self.change.note()
            self._number_layers(layer)
        elif not is_graph(layer):
            self._require_lists(layer)

    def _require_lists(self, layer: Any) -> None:
        """Keras 3 leaves out of a checkpoint the layers that are held in a list or a dictionary."""
        parts = layer._trackable_children()
        held = {id(each) for name, each in parts.items() if name in self.saved}
        lists = {name: each for name, each in parts.items() if isinstance(each, (list, tuple, dict))}
        missing = [
            f"{layer.name}.{name}"
            for name, each in lists.items()
            if name not in self.saved and any(id(one) not in held and _has_weights(one) for one in layers_in(each))
        ]
        if missing:
            raise Inexpressible(f"It has no values for the layers in {listed(missing)}.")

    def _number_layers(self, model: Any) -> None:
        graph = self.saved.get(internals.functional.name, self.node)
        skipped = (*_BOOKKEEPING, *_NOT_PARTS, "seed_generator", "generator", "_metrics")
        saved = [node for node in self.items("_operations", graph) if self.values_under(node, skipped)]
        counted = [layer for layer in model.layers if layer.built and layer.weights] if model.built else []
        # Keras 2 also counts a layer whose only weight is a vocabulary.
        places = [place for place, layer in enumerate(counted) if owned_weights(layer)] or range(len(saved))
        if len(places) != len(saved):
            raise Inexpressible(f"It has {len(saved)} layers with weights, and the model {model.name!r} {len(places)}.")
        for place, node in zip(places, saved):
            self.alias(f"layer_with_weights-{place}", node)
        self.drop("_operations", "_functional")

    def _optimizer(self, optimizer: Any) -> None:
        self.change.note()
        weights = self.items("_trainable_variables")
        self.drop("_variables", "_trainable_variables")
        if not hasattr(optimizer, "get_slot"):
            return
        self._old_names()
        for attribute, name in optimizer_state.slots_of(optimizer):
            for weight, slot in zip(weights, self.items(attribute)):
                live = self.record.object_by_proto_id.get(weight)
                wish = SimpleNamespace(
                    optimizer_id=self.node, original_variable=live, slot_variable_id=slot, slot_name=name
                )
                if live is None:
                    self.record.slot_restorations.setdefault(weight, []).append(wish)
                else:
                    self.record.deferred_slot_restorations.setdefault(self.node, []).append(wish)

    def _old_names(self) -> None:
        for new, old in {
            "_iterations": "iter",
            "_learning_rate": "learning_rate",
            "_u_product": "momentum_cache",
        }.items():
            if new in self.saved:
                self.alias(old, self.saved[new])

    def _flat_optimizer(self, optimizer: Any) -> None:
        """The optimizers of 2.11 have the same list, but for Nadam."""
        if not hasattr(optimizer, "get_slot") and not isinstance(optimizer, keras.optimizers.Nadam):
            return
        nodes = self.items("_variables")
        nodes[1:1] = [self.saved[internals.learning_rate.name]] if internals.learning_rate.name in self.saved else []
        reader = tf.train.load_checkpoint(self.record.save_path_string)
        arrays = [reader.get_tensor(self.nodes[node].attributes[0].checkpoint_key) for node in nodes]
        if not arrays[0]:
            return
        self.change.note()
        model = self.record.object_by_proto_id.get(0)
        self.excuse(self.node)
        self.drop(*self.saved)
        optimizer_state.restore_once_built(model, arrays)


def _has_weights(layer: Any) -> bool:
    """Or will have them, once it is built."""
    unbuilt = [each for each in all_layers(layer) if not each.built]
    return bool(owned_weights(layer)) or any(name.endswith("_initializer") for each in unbuilt for name in vars(each))
