"""tf.keras gave `build` a TensorShape, by which layers tell one input from several. Keras 3 gives it a tuple."""

import sys
from functools import partial
from typing import Any

import keras

from compat_shims._libraries.keras.layers.subclasses import classes
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Call, Change


def restore(change: Change, layer: Any, made: age.CodeAge) -> None:
    if not classes.is_for_tf_keras(made):
        return
    for method in ("build", "compute_output_shape"):
        base = classes.built_in_owner(layer, method)
        if not classes.overrides(layer, method):
            if base not in (keras.Layer, keras.Model):
                around(layer, method, _with_tuples)
        elif base not in (keras.Layer, keras.Model):
            change.wrap(f"{base.__module__}.{base.__name__}.{method}", _of_base_class)
    # A TensorShape's sizes have a `value` only for TensorFlow 1 code. Other code gets the stand-in in `shapes`.
    is_served = made.tensorflow.precedes("2.0") or "value" not in classes.names_used(layer, "build")
    if classes.overrides(layer, "build") and is_served:
        around(layer, "build", partial(_build, change, layer))
    if classes.overrides(layer, "compute_output_shape"):
        around(layer, "compute_output_shape", partial(_output_shape, change))


def _build(change: Change, layer: Any, original: Any, *args: Any, **kwargs: Any) -> Any:
    """A program or a wrapper that called `build` itself chose the type, then as now."""
    if _calling_module() == keras.Layer.__module__:
        change.note()
        args, kwargs = tuple(map(_tensor_shapes, args)), _tensor_shapes(kwargs)
    result = original(*args, **kwargs)
    internals.build_shapes_dict.set(layer, _tuples(internals.build_shapes_dict(layer)))
    return result


def _output_shape(change: Change, original: Any, *args: Any, **kwargs: Any) -> Any:
    """Keras 3 calls this where tf.keras did not, and many were written for tuples, so a tuple is tried first."""
    try:
        return original(*args, **kwargs)
    except AttributeError as error:
        if not str(error).startswith(("'tuple' object", "'int' object", "'NoneType' object")):
            raise
    change.note()
    return _tuples(original(*map(_tensor_shapes, args), **_tensor_shapes(kwargs)))


def _calling_module() -> str:
    frame: Any = sys._getframe(1)
    while frame.f_globals.get("__name__", "").startswith("compat_shims."):
        frame = frame.f_back
    return str(frame.f_globals.get("__name__"))


def _with_tuples(original: Any, *args: Any, **kwargs: Any) -> Any:
    """Keras 3's own layers count on tuples. Code that gives them a TensorShape expects one back."""
    if not _has_tensor_shape((args, kwargs)):
        return original(*args, **kwargs)
    return _tensor_shapes(original(*_tuples(args), **_tuples(kwargs)))


def _of_base_class(call: Call) -> Any:
    if age.of(call.instance) is None or not _has_tensor_shape((call.args, call.kwargs)):
        return call.proceed()
    call.args, call.kwargs = _tuples(call.args), _tuples(call.kwargs)
    return _tensor_shapes(call.proceed())


def _has_tensor_shape(value: Any) -> bool:
    if isinstance(value, (dict, list, tuple)):
        return any(map(_has_tensor_shape, value.values() if isinstance(value, dict) else value))
    return isinstance(value, sys.modules["tensorflow"].TensorShape)


def _inside(convert: Any, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: convert(item) for key, item in value.items()}
    if not isinstance(value, (list, tuple)):
        return value
    items = [convert(item) for item in value]
    return type(value)(*items) if hasattr(value, "_fields") else items if isinstance(value, list) else tuple(items)


def _tuples(value: Any) -> Any:
    if isinstance(value, sys.modules["tensorflow"].TensorShape):
        return value if value.rank is None else tuple(value.as_list())
    return _inside(_tuples, value)


def _tensor_shapes(value: Any) -> Any:
    if isinstance(value, tuple) and all(item is None or isinstance(item, int) for item in value):
        return sys.modules["tensorflow"].TensorShape(list(value))
    return _inside(_tensor_shapes, value)
