"""An operator or an index on a Keras tensor made a layer. Keras 3 makes an operation, which `model.layers` omits."""

from typing import Any, List, Set

import keras

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.moved_helpers import get_keras_mask


class OperatorLayer(keras.layers.Layer):
    """Holds an operation's place among the layers. It is no part of the graph, which so stays plain Keras's."""

    def __init__(self, operation: Any) -> None:
        super().__init__(name=operation.name, autocast=False)
        object.__setattr__(self, "operation", operation)
        for nodes in (internals.inbound_nodes, internals.outbound_nodes):
            nodes.override(self, nodes(operation))
        self.built = True

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """It takes all the operands, or only those that were Keras tensors."""
        node, given = internals.inbound_nodes(self)[0], keras.tree.flatten(args)
        if len(args) == 1 and len(given) == len(node.input_tensors):
            args, kwargs = node.arguments.fill_in(dict(zip(map(id, node.input_tensors), given)))
        return self.operation(*args, **kwargs)

    def get_config(self) -> Any:
        return {"name": self.name, "function": type(self.operation).__name__}

    @classmethod
    def from_config(cls, config: Any) -> Any:
        raise ValueError(f"compat_shims: {config['name']} stands for an operator. Apply that to a tensor instead.")


def layers_of(model: Any) -> List[Any]:
    written = _written(model)
    return [
        each if isinstance(each, keras.Layer) else _as_layer(each)
        for each in internals.operations(model)
        if isinstance(each, keras.Layer) or id(each) in written
    ]


def _as_layer(operation: Any) -> Any:
    if "compat_shims_layer" not in vars(operation):
        layer = OperatorLayer(operation)
        # Behind a function, where Keras's saving does not look.
        vars(operation)["compat_shims_layer"] = lambda: layer
    return vars(operation)["compat_shims_layer"]()


def _written(model: Any) -> Set[int]:
    """The operations that the outputs come from, without those that only work out a tensor's own mask."""
    operations: Set[int] = set()
    seen, pending = set(map(id, model.inputs)), list(model.outputs)
    while pending:
        tensor = pending.pop()
        if id(tensor) not in seen:
            seen.add(id(tensor))
            operation, index, _ = internals.keras_history(tensor)
            operations.add(id(operation))
            sources = internals.inbound_nodes(operation)[index].input_tensors
            masks = {id(get_keras_mask(each)) for each in sources}
            pending.extend(each for each in sources if id(each) not in masks)
    return operations
