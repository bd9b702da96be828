"""Whether a tensor or a model computes something else in training, and so has to be fed the learning phase."""

import inspect
from typing import Any, Iterable, Set

import keras

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.user_objects import is_users

_ASKS_FOR_PHASE = frozenset(["in_train_phase", "in_test_phase", "learning_phase"])


def _any_depends(tensors: Iterable[Any]) -> bool:
    pending = list(tensors)
    seen: Set[int] = set()
    while pending:
        tensor = pending.pop()
        layer, index, _ = internals.keras_history.get(tensor) or (None, 0, 0)
        if layer is None or id(tensor) in seen:
            continue
        seen.add(id(tensor))
        node = internals.inbound_nodes(layer)[index]
        is_of_keras_3 = hasattr(node, "arguments")
        keywords = node.arguments.kwargs if is_of_keras_3 else node.call_kwargs
        if keywords.get("training") is None and _depends(layer):
            return True
        pending.extend(node.input_tensors if is_of_keras_3 else node.keras_inputs)
    return False


def _depends(layer: Any) -> bool:
    if isinstance(layer, keras.Model) and getattr(layer, "outputs", None):
        return _any_depends(layer.outputs)
    return isinstance(layer, keras.layers.Layer) and any(map(_has_two_modes, internals.all_layers(layer)))


def _has_two_modes(layer: Any) -> bool:
    """Code from outside Keras is taken at its word, as to feed the phase without need does no harm."""
    code = getattr(layer, "function", type(layer).call)
    if is_users(code) and inspect.isfunction(code):
        return "training" in code.__code__.co_varnames or not _ASKS_FOR_PHASE.isdisjoint(code.__code__.co_names)
    rates = (getattr(layer, name, 0) for name in ("rate", "dropout", "recurrent_dropout"))
    is_random = any(isinstance(rate, float) and 0 < rate < 1 for rate in rates)
    return is_random or isinstance(layer, (keras.layers.BatchNormalization, keras.layers.GaussianNoise))


class _Mark:
    """Not a property, since a layer could assign it."""

    def __get__(self, holder: Any, cls: Any = None) -> Any:
        if holder is None:
            return self
        return _depends(holder) if isinstance(holder, keras.Model) else _any_depends([holder])


of_model, of_tensor = _Mark(), _Mark()
