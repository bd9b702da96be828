"""Computing the values of Keras tensors from the values of others."""

import threading
from contextlib import contextmanager
from types import FrameType
from typing import Any, Callable, ContextManager, Dict, Iterable, Iterator, List, Optional, Tuple

import keras

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.tensors import op_arguments

_current = threading.local()


def node_of(tensor: Any) -> Any:
    """The call that made a tensor, or None for an input."""
    operation, index, _ = internals.keras_history.get(tensor, (None, 0, 0))
    node = internals.inbound_nodes(operation)[index] if operation else None
    return None if node is None or node.is_input else node


def identity(tensor: Any) -> Any:
    """Sequential calls all its layers anew at each add(), so that one value has many Keras tensors."""
    steps = []
    node = node_of(tensor)
    while node and len(internals.inbound_nodes(node.operation)) > 1 and _is_plain_call(node):
        if hasattr(node, "note_repeat"):
            node.note_repeat()
            break
        steps.append((id(node.operation), internals.keras_history(tensor)[2], node.arguments.kwargs.get("training")))
        tensor = node.input_tensors[0]
        node = node_of(tensor)
    return (id(tensor), *steps) if steps else id(tensor)


def _is_plain_call(node: Any) -> bool:
    args, kwargs = node.arguments.args, node.arguments.kwargs
    given = {name for name, value in kwargs.items() if value is not None}
    return len(args) == 1 and op_arguments.is_symbolic(args[0]) and given <= {"training"}


def nodes_behind(tensors: List[Any], known: Iterable[Any] = ()) -> List[Any]:
    """The calls that lead from what is known to these tensors, in an order in which they can run."""
    done, order = set(known), []
    pending = list(reversed(tensors))
    while pending:
        tensor, node = pending[-1], node_of(pending[-1])
        if identity(tensor) in done or node is None:
            pending.pop()
            continue
        missing = [each for each in node.input_tensors if identity(each) not in done and node_of(each)]
        if missing:
            pending.extend(reversed(missing))
        else:
            order.append(node)
            done.update(map(identity, [*node.outputs, tensor]))
    return order


def evaluate(tensors: List[Any], given: Iterable[Tuple[Any, Any]], training: Optional[bool] = None) -> List[Any]:
    return evaluate_with(tensors, {identity(tensor): value for tensor, value in given}, training)


def evaluate_with(tensors: List[Any], values: Dict[Any, Any], training: Optional[bool]) -> List[Any]:
    """`values` goes by identity, and gets all that is computed on the way."""

    def value_of(tensor: Any) -> Any:
        if identity(tensor) not in values:
            raise ValueError(f"compat_shims: the result depends on {tensor.name!r}, which is not among the inputs.")
        return values[identity(tensor)]

    for node in nodes_behind(tensors, values):
        args, kwargs = node.arguments.fill_in({id(each): value_of(each) for each in node.input_tensors})
        if training is not None and isinstance(node.operation, keras.Layer) and kwargs.get("training") is None:
            kwargs = {**kwargs, "training": training}
        for tensor, value in zip(node.outputs, keras.tree.flatten(node.operation(*args, **kwargs))):
            values.setdefault(identity(tensor), value)
    return [value_of(tensor) for tensor in tensors]


class Tap:
    """Keeps the values from a model's latest call, which Keras hands to each of its nodes and then drops."""

    def __init__(self, model: Any) -> None:
        nodes = nodes_behind(model.outputs)
        self.tensors = [*model.inputs, *(tensor for node in nodes for tensor in node.outputs)]
        self.latest: Dict[int, Any] = {}
        call = nodes[-1].arguments
        fill_in = call.fill_in

        def tapped(values: Dict[int, Any]) -> Any:
            self.latest = values
            return fill_in(values)

        call.fill_in = tapped

    def values(self, training: Optional[bool], on_use: Callable[[], object] = bool) -> ContextManager[None]:
        known = {identity(each): self.latest[id(each)] for each in self.tensors if id(each) in self.latest}
        return standing_for(lambda tensor: evaluate_with([tensor], known, training)[0], on_use)


def values_so_far(tensor: Any, frames: Iterable[FrameType]) -> Iterator[Tuple[Any, Any]]:
    """What the passes that are under way in these frames have of a tensor and of those behind it, by identity."""
    behind = [tensor, *(each for node in nodes_behind([tensor]) for each in node.input_tensors)]
    for frame in frames:
        if frame.f_code is evaluate_with.__code__:
            yield from frame.f_locals["values"].items()
        elif frame.f_code.co_name == "_run_through_graph":
            values = frame.f_locals["tensor_dict"]
            yield from ((identity(each), values[id(each)]) for each in behind if id(each) in values)


@contextmanager
def standing_for(value_of: Callable[[Any], Any], on_use: Callable[[], object]) -> Iterator[None]:
    """Within this, `concrete` works, and operations on Keras tensors give real ones."""
    before, _current.call = getattr(_current, "call", None), (value_of, on_use)
    try:
        yield
    finally:
        _current.call = before


def is_in_loss() -> bool:
    return getattr(_current, "call", None) is not None


def concrete(value: Any) -> Any:
    value_of, on_use = _current.call
    if op_arguments.symbolic_in(value):
        on_use()
    return op_arguments.mapped(lambda each: value_of(each) if op_arguments.is_symbolic(each) else each, value)
