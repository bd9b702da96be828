"""Takes the calls of those tf.keras.backend functions that fail on Keras 3's tensors, or have changed."""

import inspect
from typing import Any, Callable, Dict

import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.backend import backend_variables, graph_functions
from compat_shims._libraries.keras.shared import any_keras_3, backend_operations, batch_products
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims._libraries.keras.tensors import op_layers
from compat_shims._libraries.keras.tensors.op_arguments import is_symbolic, leaves, plain_variables, symbolic_in
from compat_shims.toolkit import Call


def _relu(x: Any, alpha: Any = 0.0, max_value: Any = None, threshold: Any = 0.0) -> Any:
    """For a slope or a limit that is a tensor, which `!=` once compared by identity."""
    above = tf.where(x > threshold, x, tf.zeros_like(x))
    above = above if max_value is None else tf.clip_by_value(above, tf.zeros_like(x), max_value + tf.zeros_like(x))
    return above - alpha * tf.nn.relu(threshold - x)


_ASSIGNMENTS = {"update": "assign", "update_add": "assign_add", "update_sub": "assign_sub"}
# These make a variable too.
_FILLED = ("zeros", "ones", "eye")
_IN_PLACE_OF_A_FAILURE: Dict[str, Callable[..., Any]] = {
    "dtype": lambda x: tf.as_dtype(x.dtype).name,
    "ndim": lambda x: len(x.shape),
    "count_params": lambda x: np.prod(tuple(x.shape), dtype=int),
    "eval": graph_functions.get_value,
    "get_value": graph_functions.get_value,
    "set_value": backend_variables.set_value,
    "batch_set_value": backend_variables.batch_set_value,
    "variable": backend_variables.variable,
    "relu": _relu,
    "softmax": lambda x, axis=-1: tf.nn.softmax(x, axis),
}


def rescue(call: Call) -> Any:
    name = call.shim.id.rpartition(".")[2]
    if name == "batch_set_value" and call.args:
        call.args = (list(call.args[0]),)
    if name == "batch_dot" and batch_products.means_the_old_one(call):
        return _run(call, backend_operations.batch_dot_of_keras_2_2)
    if name == "ctc_decode" and call.era().precedes("2.4"):
        return _run(call, backend_operations.ctc_decode_unpadded)
    if name == "variable":
        return _variable(call)
    if name in _FILLED and not symbolic_in(call.args, call.kwargs):
        return _filled(call)
    if symbolic_in(call.args, call.kwargs):
        return _symbolic(name, call)
    try:
        return call.proceed()
    except (AttributeError, TypeError, ValueError, NotImplementedError):
        has_variables = any(any_keras_3.is_weight(each) for each in leaves((call.args, call.kwargs)))
        if not has_variables and name not in _IN_PLACE_OF_A_FAILURE:
            raise
    return _run(call, _IN_PLACE_OF_A_FAILURE.get(name, inspect.unwrap(call.function)))


def _variable(call: Call) -> Any:
    value = call.args[0] if call.args else call.kwargs.get("value")
    is_traced = tf.inside_function() and call.era().precedes("3.0")
    if is_traced or is_symbolic(value):
        return backend_variables.allow_sums(call, _run(call, backend_variables.variable, as_layer=False))
    try:
        made = call.proceed()
    except (TypeError, ValueError):
        made = _run(call, backend_variables.variable)
    return backend_variables.allow_sums(call, made) if call.era().precedes("3.0") else made


def _filled(call: Call) -> Any:
    if not tf.inside_function() or not call.era().precedes("3.0"):
        return call.proceed()
    call.note("Making the variable for this graph alone.")
    with backend_variables.for_this_trace():
        return call.proceed()


def _symbolic(name: str, call: Call) -> Any:
    if name in _ASSIGNMENTS:
        return _run(call, lambda x, value: graph_functions.Update(x, value, _ASSIGNMENTS[name]), as_layer=False)
    if name == "gradients":
        return _run(call, graph_functions.gradients, as_layer=False)
    if name in _IN_PLACE_OF_A_FAILURE and name not in ("softmax", "relu"):
        return _run(call, _IN_PLACE_OF_A_FAILURE[name], as_layer=False)
    return _run(call, inspect.unwrap(call.function))


def _run(call: Call, function: Callable[..., Any], as_layer: bool = True) -> Any:
    call.note()
    with passed_on():
        if as_layer and symbolic_in(call.args, call.kwargs):
            return op_layers.apply(function, *call.args, **call.kwargs)
        args, kwargs = (call.args, call.kwargs) if not as_layer else plain_variables((call.args, call.kwargs))
        return function(*args, **kwargs)
