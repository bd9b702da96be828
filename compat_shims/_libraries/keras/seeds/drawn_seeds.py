"""The seeds that one call of a layer took while a model was being built, in the order in which it took them."""

import dis
import inspect
from types import CodeType, FunctionType
from typing import Any, Dict, Iterator, List, Optional, Tuple

import keras

from compat_shims._libraries.keras.seeds import schemes
from compat_shims._libraries.keras.shared import internals

BACKEND_FUNCTIONS = ("dropout", "random_normal", "random_uniform", "random_binomial", "truncated_normal")
# None is for an operation that had no seed, or one that cannot be known.
Seeds = List[Optional[int]]

_GATES = {"LSTMCell": 4, "ConvLSTMCell": 4, "GRUCell": 3, "SimpleRNNCell": 1}
_NOISE = frozenset(["Dropout", "GaussianNoise", "GaussianDropout", "AlphaDropout"])
_HELPER_DEPTH = 3


def kinds_of(layer: Any) -> List[str]:
    return [each.__name__ for each in type(layer).__mro__ if each.__module__.startswith(("keras.", "tf_keras."))]


def has_masks(layer: Any) -> bool:
    """Whether it is one of Keras's layers that draw in training."""
    kinds = kinds_of(layer)
    return "RNN" in kinds or "Attention" in kinds or not _NOISE.isdisjoint(kinds)


def nodes_of(layer: Any) -> Optional[List[Any]]:
    """The calls inside a functional or Sequential model, in the order in which they run."""
    by_depth = getattr(getattr(layer, internals.functional.name, None) or layer, internals.nodes_by_depth.name, None)
    return [node for depth in sorted(by_depth, reverse=True) for node in by_depth[depth]] if by_depth else None


def layer_of(node: Any) -> Any:
    return getattr(node, "operation", None) or node.layer


def leaves(layer: Any) -> Iterator[Tuple[Any, Any]]:
    """The calls in a model and in the models inside it, each with its layer."""
    for node in nodes_of(layer) or ():
        inner = layer_of(node)
        if nodes_of(inner):
            yield from leaves(inner)
        elif isinstance(inner, keras.layers.Layer):
            yield node, inner


def draw(layer: Any, scheme: str, training: Any) -> Seeds:
    kinds = kinds_of(layer)
    if nodes_of(layer):
        return [seed for _, inner in leaves(layer) for seed in draw(inner, scheme, training)]
    function = _function_of(layer)
    seeds = _from_numpy(_backend_calls(function))
    if seeds and scheme == schemes.STANDALONE and _is_run_for_its_shape(layer):
        _from_numpy(len(seeds))
    if _is_keras_own(function) and training not in (False, 0):
        seeds += _of_keras_layer(layer, kinds, scheme)
    parts = internals.flatten_layers(layer)(include_self=False, recursive=False)
    return seeds + [seed for part in parts for seed in draw(part, scheme, training)]


def is_guessed(layer: Any) -> bool:
    """Whether the layer's own code draws, and does not simply run from top to bottom."""
    function = _function_of(layer)
    if not _backend_calls(function):
        return False
    return any("JUMP" in each.opname for each in dis.get_instructions(inspect.unwrap(function)))


def _function_of(layer: Any) -> Any:
    return layer.function if "Lambda" in kinds_of(layer) else type(layer).call


def _is_run_for_its_shape(layer: Any) -> bool:
    """Standalone Keras called such a layer's function once more whenever it wanted the shape of the result."""
    return "Lambda" in kinds_of(layer) and internals.lambda_output_shape(layer) is None


def _of_keras_layer(layer: Any, kinds: List[str], scheme: str) -> Seeds:
    gates = next((_GATES[kind] for kind in kinds if kind in _GATES), 0)
    if gates:
        return _from_numpy(gates * sum(0 < rate < 1 for rate in (layer.dropout, layer.recurrent_dropout)))
    if "GaussianNoise" in kinds:
        return _from_numpy(1)
    if _NOISE.isdisjoint(kinds) or not 0 < layer.rate < 1:
        return []
    if layer.seed is not None or (scheme == schemes.TF_KERAS_1 and "Dropout" in kinds):
        return [layer.seed]
    return _from_numpy(1)


def _from_numpy(count: int) -> Seeds:
    return [schemes.numpy_seed() if schemes.is_numpy_seeded() else None for _ in range(count)]


def _is_keras_own(function: Any) -> bool:
    return (getattr(function, "__module__", None) or "").startswith(("keras.", "tf_keras.", "tensorflow."))


def _backend_calls(function: Any, depth: int = _HELPER_DEPTH) -> int:
    """How often the user's function names a random function of the backend. Running it could have other effects."""
    function = inspect.unwrap(getattr(function, "__func__", function))
    if not depth or not isinstance(function, FunctionType) or _is_keras_own(function):
        return 0
    names = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        try:
            names[name] = cell.cell_contents
        except ValueError:
            continue
    return _calls_in(function.__code__, names, depth)


def _calls_in(code: CodeType, names: Dict[str, Any], depth: int) -> int:
    count, value = 0, None
    for each in dis.get_instructions(code):
        if each.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
            value = names.get(each.argval)
        elif each.opname in ("LOAD_ATTR", "LOAD_METHOD") and inspect.ismodule(value):
            is_backend = value.__name__.endswith("backend")
            count += is_backend and each.argval in BACKEND_FUNCTIONS
            value = None if is_backend else vars(value).get(each.argval)
        else:
            value = None
        if callable(value) and not isinstance(value, type):
            count += _is_backend_function(value) or _backend_calls(value, depth - 1)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            count += _calls_in(constant, names, depth)
        elif isinstance(constant, tuple) and "seed" in constant:
            # The names of a call's keywords: that call brings its own seed.
            count -= 1
    return max(count, 0)


def _is_backend_function(value: Any) -> bool:
    module = getattr(value, "__module__", None) or ""
    return module.endswith("backend") and getattr(value, "__name__", "") in (*BACKEND_FUNCTIONS, "random_bernoulli")
