"""The layers and weights of a model, read alike in every Keras."""

from contextlib import contextmanager
from importlib import import_module
from typing import Any, Dict, Iterator, List, Sequence

from compat_shims._libraries.probes import tensors
from compat_shims._libraries.probes.tape import Quantity, Tape
from compat_shims._libraries.probes.weights import Weight, Weights


def is_a(value: Any, *class_names: str) -> bool:
    return any(each.__name__ in class_names and "keras" in each.__module__ for each in type(value).__mro__)


def part_of_keras(model: Any, name: str) -> Any:
    """A module of the Keras that the model is from. One process can have several."""
    home = next(each.__module__ for each in reversed(type(model).__mro__) if each.__name__ == "Model")
    return import_module(home.replace(".models.", ".engine.").partition(".engine.")[0] + "." + name)


def layers_of(model: Any) -> List[Any]:
    return [layer for layer in model.layers if not is_a(layer, "InputLayer", "Metric")]


def weights_of(model: Any) -> List[Weight]:
    """Layer by layer, since releases disagree on where the frozen ones go in `model.weights`."""
    found: Dict[int, Weight] = {}
    for layer in _innermost_first(model):
        for variable in _variables(layer):
            name = variable.name.partition(":")[0].rpartition("/")[2]
            found.setdefault(id(variable), Weight(f"{layer.name}/{name}", variable, layer.name, type(layer).__name__))
    counters = {id(each) for layer in model.layers if is_a(layer, "Metric") for each in layer.weights}
    return [weight for key, weight in found.items() if key not in counters]


def _innermost_first(layer: Any) -> Iterator[Any]:
    for each in layers_of(layer) if is_a(layer, "Model") else ():
        yield from _innermost_first(each)
    yield layer


def _variables(layer: Any) -> List[Any]:
    try:
        variables = layer.weights
    except ValueError:
        # Keras 2 refuses for a model that is not built yet.
        return []
    # A lookup layer lists its table, and a normalization a count that only some releases keep up.
    return [each for each in variables if hasattr(each, "assign") and "float" in str(each.dtype)]


def start(tape: Tape, kind: str, model: Any) -> List[Quantity]:
    followed = tape.part(Weights)
    fresh = followed.unseen(weights_of(model))
    return followed.start(kind, fresh, _read(model, fresh), lambda variable, value: _write(model, variable, value))


def now(tape: Tape, model: Any) -> List[Quantity]:
    weights = weights_of(model)
    return tape.part(Weights).now(weights, _read(model, weights))


@contextmanager
def weights_kept(model: Any) -> Iterator[None]:
    """A layer may change its own in any call."""
    weights = weights_of(model)
    before = _read(model, weights)
    yield
    for weight, old, new in zip(weights, before, _read(model, weights)):
        if old.tobytes() != new.tobytes():
            _write(model, weight.variable, old)


def session_of(model: Any) -> Any:
    return part_of_keras(model, "backend").get_session()


def _read(model: Any, weights: Sequence[Weight]) -> List[Any]:
    variables = [each.variable for each in weights]
    if tensors.is_eager():
        return [each.numpy() for each in variables]
    return session_of(model).run(variables) if variables else []


def _write(model: Any, variable: Any, value: Any) -> None:
    if tensors.is_eager():
        variable.assign(value)
    else:
        part_of_keras(model, "backend").set_value(variable, value)


def compiled_with(model: Any) -> str:
    """The names of its optimizer and its losses."""
    losses = getattr(model, "loss", None)
    losses = list(losses.values()) if isinstance(losses, dict) else losses
    parts = [getattr(model, "optimizer", None), *(losses if isinstance(losses, (list, tuple)) else [losses])]
    return " ".join(_name(each) for each in parts if each is not None)


def _name(part: Any) -> str:
    return part if isinstance(part, str) else getattr(part, "__name__", type(part).__name__)
