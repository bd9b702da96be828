"""The shapes that old layers are given, and those that they declare."""

import sys
import traceback
from functools import partial
from typing import Any, Optional, Tuple

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Call, Change, argument


class _Log:
    """Shapes and dimensions end up in configs and pickles, so they cannot hold the handle themselves."""

    change: Optional[Change] = None

    def note(self) -> None:
        if self.change:
            self.change.note("Giving input_shape the members of a TensorShape.")


class _Dimension(int):
    @property
    def value(self) -> int:
        toolkit.kept(_Log).note()
        return int(self)


class _Shape(Tuple[Optional[int], ...]):
    """A tuple, as in Keras 3, that also answers as the TensorShape of tf.keras did."""

    def __getitem__(self, index: Any) -> Any:
        item = tuple.__getitem__(self, index)
        return _Shape(item) if isinstance(index, slice) else item if item is None else _Dimension(item)

    def __getattr__(self, name: str) -> Any:
        import tensorflow as tf

        if name.startswith("_") or not hasattr(tf.TensorShape, name):
            raise AttributeError(f"'tuple' object has no attribute {name!r}")
        toolkit.kept(_Log).note()
        return getattr(tf.TensorShape(list(self)), name)


def with_old_shapes(change: Change, original: Any, *args: Any, **kwargs: Any) -> Any:
    toolkit.kept(_Log).change = change
    result = original(*map(_old_shape, args), **{key: _old_shape(value) for key, value in kwargs.items()})
    return tuple(result) if isinstance(result, _Shape) else result


def _old_shape(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _old_shape(item) for key, item in value.items()}
    if not isinstance(value, (list, tuple)):
        return value
    is_shape = all(item is None or isinstance(item, int) for item in value)
    return _Shape(value) if is_shape else type(value)(map(_old_shape, value))


def as_tuples(value: Any) -> Any:
    """JSON turns a shape into a list, which an old layer takes for the shapes of several inputs."""
    if isinstance(value, dict):
        return {key: as_tuples(item) for key, item in value.items()}
    if hasattr(value, "rank") and not isinstance(value, tuple):
        return tuple(value)
    if not isinstance(value, list):
        return value
    is_shape = all(item is None or isinstance(item, int) for item in value)
    return tuple(value) if is_shape else list(map(as_tuples, value))


def infer_by_tracing(layer: Any) -> None:
    """Keras 2 ran `call` to learn a layer's outputs. Keras 3 takes the word of `compute_output_shape` instead."""
    around(layer, "compute_output_spec", partial(_output_spec, layer))


def trace_lambda(change: Change, layer: Any, layer_age: age.CodeAge) -> None:
    import keras

    if layer_age.is_old and type(layer) is keras.layers.Lambda:
        infer_by_tracing(layer)


def _output_spec(layer: Any, declared: Any, *args: Any, **kwargs: Any) -> Any:
    import keras

    from compat_shims._libraries.keras.layers.subclasses import declared_sizes

    if args and layer.autocast:
        # A model that is connected to new shapes asks its layers directly, without the cast that a call makes.
        args = (keras.tree.map_structure(partial(_autocast, layer), args[0]), *args[1:])
    is_declared = not internals.is_default.get(type(layer).compute_output_shape, False)
    if not is_declared and not hasattr(layer, "get_output_shape_for"):
        return declared(*args, **kwargs)
    try:
        traced = declared_sizes.trace(layer.call, args, kwargs)
    except (toolkit.Refusal, internals.MissingInternal):
        raise
    except Exception:
        if is_declared:
            return declared(*args, **kwargs)
        raise
    outputs = keras.tree.flatten(traced)
    if not all(isinstance(each, keras.KerasTensor) for each in outputs):
        return declared(*args, **kwargs)
    if all(None not in each.shape[1:] for each in outputs):
        return traced
    try:
        if is_declared:
            shapes = [each.shape for each in keras.tree.flatten(declared(*args, **kwargs))]
        else:
            shapes = [layer.get_output_shape_for(keras.tree.map_structure(lambda x: x.shape, args[0]))]
    except Exception:
        return traced
    if [len(shape) for shape in shapes] != [len(each.shape) for each in outputs]:
        return traced
    return keras.tree.pack_sequence_as(traced, list(map(declared_sizes.filled, outputs, shapes)))


def _autocast(layer: Any, value: Any) -> Any:
    import keras

    if not isinstance(value, keras.KerasTensor) or "float" not in value.dtype or "float" not in layer.input_dtype:
        return value
    return value if value.dtype == layer.input_dtype else keras.ops.cast(value, layer.input_dtype)


def default_output_shape(call: Call) -> Any:
    """Keras 3's default only raises."""
    import keras

    layer, shape = call.instance, argument(call, 0, "input_shape")
    if shape is None or (not age.of(layer) and _is_probed()):
        return call.proceed()
    call.note()
    if hasattr(layer, "get_output_shape_for"):
        return layer.get_output_shape_for(shape)
    from keras.src.backend import compute_output_spec

    from compat_shims._libraries.keras.shared.moved_helpers import map_shape_structure

    if not layer.built and not internals.is_default.get(layer.build, False):
        layer.build(shape)
    inputs = map_shape_structure(lambda each: keras.KerasTensor(each, layer.compute_dtype), shape)
    return keras.tree.map_structure(lambda x: x.shape, compute_output_spec(layer.call, inputs))


def _is_probed() -> bool:
    """A Sequential model takes the error to mean that it has to be built later."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    return any(frame.f_globals.get("__name__") == "keras.src.models.sequential" for frame in frames)
