"""An optimizer's state out of a checkpoint of Keras 2. Its moments wait until it is built."""

from typing import Any, Dict, List, NamedTuple, Optional

import numpy as np

from compat_shims import toolkit
from compat_shims._libraries.keras.files.checkpoint_graph import Graph
from compat_shims._libraries.keras.files.checkpoint_keys import VARIABLES
from compat_shims._libraries.keras.optimizers.state.slots import plain_variable, slots
from compat_shims._libraries.keras.shared import internals

# Worked out again from the step count, or never read back by Keras 2.
_DERIVED = ("decay", "_current_learning_rate")


class Moment(NamedTuple):
    kind: str
    node: int
    variable: Optional[int]


class OptimizerState:
    def __init__(self, graph: Graph, node: int, optimizer: Any) -> None:
        self.graph, self.outer = graph, optimizer
        self.saved = graph.children(node)
        # What we write has only one list of all the state.
        self.is_ours = "_variables" in self.saved and "_index_dict" not in self.saved
        self.optimizer = optimizer if self.is_ours else getattr(optimizer, "inner_optimizer", optimizer)
        self.moments = [
            Moment(each.slot_name, each.slot_variable_node_id, each.original_variable_node_id)
            for each in graph.nodes[node].slot_variables
        ]
        if "_index_dict" in self.saved:
            self._find_listed_moments()
        self.others = sorted(set(graph.unread(node)).difference(moment.node for moment in self.moments))
        for each in (*self.others, *(moment.node for moment in self.moments)):
            graph.bind(each)

    def restore(self) -> bool:
        """As much as has a place by now. Says whether that is all."""
        for name, node in self.saved.items():
            if node in self.others and self._restore_single(name, node):
                self.others.remove(node)
        if not self.outer.built:
            return False
        lost = self._restore_list() if self.is_ours else self._restore_moments() + self.others
        self.others = []
        # Keras 2 also made moments that it did not use.
        names = [self.graph.name(node) for node in lost if np.any(self.graph.value(node))]
        if names:
            toolkit.warn(
                "keras.checkpoint_keys",
                f"The {type(self.optimizer).__name__} optimizer has no place for {listed(names)} of the checkpoint "
                f"{self.graph.path}, so training will not go on as it would have.",
            )
        return not self.moments

    def _restore_single(self, name: str, node: int) -> bool:
        optimizer = self.optimizer
        rows = {"iter": internals.iterations, "learning_rate": internals.learning_rate}
        target = rows[name](optimizer) if name in rows else vars(optimizer).get(name)
        if name == "momentum_cache":
            target = internals.u_product.get(optimizer)
        if isinstance(target, VARIABLES):
            self.graph.restore(node, target)
        elif isinstance(target, (int, float)) and name not in _DERIVED:
            # Before 2.11 the hyperparameters were variables. One that is 0 switches its part of the rule off for good.
            value = self.graph.value(node)
            if target and np.float32(target) != value:
                setattr(optimizer, name, float(value))
        else:
            return name in _DERIVED
        return True

    def _restore_list(self) -> List[int]:
        rate = internals.learning_rate(self.optimizer)
        targets = [each for each in self.optimizer.variables if each is not rate]
        nodes = list(self.graph.children(self.saved["_variables"]).values())
        if len(nodes) != len(targets):
            return self.others
        for node, target in zip(nodes, targets):
            if node in self.others:
                self.graph.restore(node, target)
        return []

    def _find_listed_moments(self) -> None:
        """From 2.11 on they are in lists, in an order that may not be today's. Their names end in their variable's."""
        graph = self.graph
        lists = (graph.children(node).get("_variables") for node in range(len(graph.nodes)))
        state = {each for node in lists if node is not None for each in graph.children(node).values()}
        named: Dict[str, List[int]] = {}
        for index, node in enumerate(graph.nodes):
            if node.attributes and index not in state:
                named.setdefault(node.attributes[0].full_name, []).append(index)
        for kind, holder in self.saved.items():
            for place, node in graph.children(holder).items() if kind != "_variables" else ():
                if place.isdigit() and graph.key(node):
                    words = graph.nodes[node].attributes[0].full_name.split("/")
                    endings = ("/".join(words[start:]) for start in range(1, min(len(words), 3)))
                    owners = next(filter(None, map(named.get, endings)), [])
                    self.moments.append(Moment(kind, node, owners[0] if len(owners) == 1 else None))

    def _restore_moments(self) -> List[int]:
        graph, variables = self.graph, internals.optimized_variables(self.optimizer)
        places = {id(plain_variable(each)): place for place, each in enumerate(variables)}
        lost, waiting = [], []
        for kind in dict.fromkeys(moment.kind for moment in self.moments):
            moments = [each for each in self.moments if each.kind == kind]
            found = [places.get(id(plain_variable(graph.bound.get(each.variable)))) for each in moments]
            unnamed = [index for index, each in enumerate(moments) if each.variable is None]
            free = sorted(set(places.values()).difference(found))
            if len(free) == len(unnamed):
                for index, spare in zip(unnamed, free):
                    found[index] = spare
            for moment, place in zip(moments, found):
                target = None if place is None else self._slot(kind, place, variables[place])
                if target is not None:
                    graph.restore(moment.node, target)
                elif place is None and moment.variable is not None:
                    waiting.append(moment)
                else:
                    lost.append(moment.node)
        self.moments = waiting
        return lost

    def _slot(self, kind: str, place: int, variable: Any) -> Any:
        optimizer = self.optimizer
        if "_slots" in vars(optimizer):
            return vars(optimizer)["_slots"].get((internals.var_key(optimizer)(variable), kind))
        held = vars(optimizer).get(kind) if "_index_dict" in self.saved else slots(optimizer).get(kind)
        return held[place] if isinstance(held, list) and place < len(held) else None


def listed(names: List[str]) -> str:
    return ", ".join(names[:8]) + (f" and {len(names) - 8} more" if len(names) > 8 else "")
