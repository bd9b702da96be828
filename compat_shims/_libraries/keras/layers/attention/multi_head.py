"""The private methods of Keras 2's MultiHeadAttention, which its subclasses call and override.

Keras 2 made the weights at the first call, in `_build_from_signature`, from whatever tensors got that far. Keras 3
makes them in `build`, from the arguments of the outermost `call`.
"""

import inspect
from functools import partial
from typing import Any, Optional

import keras

from compat_shims._libraries.keras.layers.subclasses import classes
from compat_shims._libraries.keras.shared import age, any_keras_3, internals
from compat_shims._libraries.keras.shared.moved_helpers import get_keras_mask
from compat_shims._libraries.keras.shared.one_layer import around, outside_tracing, passed_on, unlocked
from compat_shims.toolkit import Call, Change, argument, set_argument

_BASE = "keras.layers.MultiHeadAttention."
_SHAPES = ("query_shape", "value_shape", "key_shape")
_STATE = "attention_of_keras_2"


class _State:
    """Only a subclass that old code made has one."""

    is_making_weights = False


def restore(change: Change, layer: Any, made: age.CodeAge) -> None:
    if not classes.is_for_tf_keras(made):
        return
    change.note()
    vars(layer).update({_STATE: _State(), "_built_from_signature": False})
    for method, use in _OF_BASE_CLASS.items():
        change.wrap(_BASE + method, use)
    around(layer, "build_from_config", partial(_build_from_config, layer))
    if not classes.overrides(layer, "build"):
        around(layer, "build", _with_value_shape)
    if classes.overrides(layer, "_compute_attention"):
        around(layer, internals.compute_attention, _without_new_arguments)
    if classes.overrides(layer, "_make_output_dense"):
        around(layer, "_make_output_dense", lambda real, shape, *rest: real(len(shape) - 1, *rest))


def _build_from_signature(layer: Any, query: Any, value: Any, key: Any = None) -> None:
    """Takes tensors or shapes."""
    import tensorflow as tf

    given = (query, value, value if key is None else key)
    shapes = {name: tuple(tf.TensorShape(getattr(each, "shape", each))) for name, each in zip(_SHAPES, given)}
    vars(layer).update({"_" + name: tf.TensorShape(shape) for name, shape in shapes.items()})
    vars(layer)["_built_from_signature"] = True
    state: Optional[_State] = vars(layer).get(_STATE)
    if state is None:
        if not layer.built:
            with outside_tracing():
                layer.build(**shapes)
        return
    state.is_making_weights = True
    try:
        with outside_tracing(), unlocked(layer), any_keras_3.name_scope(layer):
            keras.layers.MultiHeadAttention.build(layer, **shapes)
    finally:
        state.is_making_weights = False
    if not classes.overrides(layer, "build"):
        internals.build_shapes_dict.set(layer, shapes)


_built_from_signature = property(lambda layer: layer.built)


def build(call: Call) -> Any:
    layer = call.instance
    state = vars(layer).get(_STATE)
    if state is None or state.is_making_weights:
        return call.proceed()
    if not classes.overrides(layer, "call") and not classes.overrides(layer, "build"):
        _build_once(layer, *(argument(call, place, name) for place, name in enumerate(_SHAPES)))


def _build_once(layer: Any, query: Any, value: Any, key: Any) -> None:
    if not layer._built_from_signature:
        with passed_on(), outside_tracing():
            layer._build_from_signature(query, value, key)


def _with_value_shape(original: Any, *args: Any, **kwargs: Any) -> Any:
    """A subclass's `call` may take one tensor, and Keras 3 checks the arguments of `build` even so."""
    if len(args) + len(kwargs) == 1:
        args, kwargs = (*args, *kwargs.values()) * 2, {}
    return original(*args, **kwargs)


def _build_from_config(layer: Any, original: Any, config: Any) -> None:
    original(config)
    shapes = (config or {}).get("shapes_dict", {})
    if shapes.keys() >= set(_SHAPES):
        _build_once(layer, *(shapes[name] for name in _SHAPES))


def _without_new_arguments(original: Any, *args: Any, **kwargs: Any) -> Any:
    """Keras 3 passes `return_attention_scores` sixth."""
    parameters = inspect.signature(original).parameters
    return original(*(args if "return_attention_scores" in parameters else args[:5]), **kwargs)


def _call(call: Call) -> Any:
    if _STATE in vars(call.instance):
        _build_once(call.instance, *(argument(call, *each) for each in enumerate(("query", "value", "key"))))
    return call.proceed()


def _compute_attention(call: Call) -> Any:
    """Unless it is asked for the scores, Keras 3 runs one fused operation, and none of the subclass's methods."""
    if _STATE in vars(call.instance) and "return_attention_scores" in inspect.signature(call.function).parameters:
        set_argument(call, 5, "return_attention_scores", True)
    return call.proceed()


def _compute_attention_mask(call: Call) -> Any:
    """Keras 2's took the key third, and read the masks from the tensors."""
    if _STATE in vars(call.instance) and "query_mask" not in call.kwargs:
        given = {**dict(zip(("query", "value", "key", "attention_mask", "use_causal_mask"), call.args)), **call.kwargs}
        masks = {name + "_mask": get_keras_mask(given.get(name)) for name in ("query", "value", "key")}
        given.pop("key", None)
        call.args, call.kwargs = (), {**given, **masks}
    return call.proceed()


def _make_output_dense(call: Call) -> Any:
    """Keras 2's took the number of the query's leading axes."""
    if _STATE in vars(call.instance) and ("free_dims" in call.kwargs or isinstance(argument(call, 0, ""), int)):
        call.kwargs.pop("free_dims", None)
        call.args = (tuple(call.instance._query_shape), *call.args[1:])
    return call.proceed()


_OF_BASE_CLASS = {
    "call": _call,
    "_compute_attention": _compute_attention,
    "_compute_attention_mask": _compute_attention_mask,
    "_make_output_dense": _make_output_dense,
}
