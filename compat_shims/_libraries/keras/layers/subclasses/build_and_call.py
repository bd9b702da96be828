"""Subclasses of Layer and Model that were written for Keras 1 or 2."""

import inspect
import re
from functools import partial
from typing import Any, Set

import keras
from keras.src.backend import compute_output_spec

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.subclasses import own_weights, shapes
from compat_shims._libraries.keras.layers.subclasses.classes import names_used
from compat_shims._libraries.keras.shared import age, any_keras_3, internals
from compat_shims._libraries.keras.shared.moved_helpers import map_shape_structure
from compat_shims._libraries.keras.shared.one_layer import around, outside_tracing
from compat_shims.toolkit import Change

_SHAPE_MEMBERS = frozenset("as_list rank ndims dims value with_rank with_rank_at_least is_fully_defined".split())
_BUILTIN = re.compile(r"^len is not well defined|^'\w*Tensor' object cannot be interpreted|^(int|float)\(\) .*Tensor'")


class _NeedingAutoGraph(Set[type]):
    """The classes whose `call` has been seen to branch on a tensor."""


def adapt(change: Change, layer: Any, caller: age.CodeAge) -> None:
    """What would raise is mended for any layer; the rest only for an old one."""
    for method in ("build", "compute_output_shape"):
        if not _SHAPE_MEMBERS.isdisjoint(names_used(layer, method)):
            around(layer, method, partial(shapes.with_old_shapes, change))
    in_build = names_used(layer, "build")
    if {"append", "extend"} & in_build and "trainable_weights" in in_build:
        own_weights.allow_appending(change, layer)
    if caller.is_old:
        _adapt_old(change, layer, caller)
    elif caller.may_be_old() and {"Variable", "variable"} & (in_build | names_used(layer, "__init__")):
        caller.precedes("3.0", "Whether a layer trains a tf.Variable")
    elif "Variable" in in_build and not caller.era.is_modern():
        # An installed package's hints raise no doubt, so what its layer really keeps has to.
        own_weights.warn_of_variables(layer)
    training = internals.call_signature(layer).parameters.get("training")
    if training is not None and training.default is training.empty:
        _supply_training(change, layer)


def _adapt_old(change: Change, layer: Any, caller: age.CodeAge) -> None:
    if keras.backend.backend() == "tensorflow":
        own_weights.watch(change, layer, tracks_attributes=not caller.is_standalone_before("2.3"))
        if names_used(layer, "call"):
            around(layer, "call", partial(_call, change, layer))
    if names_used(layer, "build"):
        around(layer, "build", partial(_build, layer))
        around(layer, "build_from_config", lambda original, config: original(shapes.as_tuples(config)))
    elif isinstance(layer, keras.Model):
        around(layer, "build", partial(_build_model, change, layer))
    if not isinstance(layer, keras.Model) and names_used(layer, "call"):
        shapes.infer_by_tracing(layer)
    takes_any = any(each.kind is each.VAR_KEYWORD for each in internals.call_signature(layer).parameters.values())
    if takes_any and caller.is_tf_keras and names_used(layer, "call"):
        any_keras_3.set_takes_training(layer, True)


def _build(layer: Any, original: Any, *args: Any, **kwargs: Any) -> None:
    with outside_tracing():
        before = len(internals.losses(layer))
        original(*args, **kwargs)
    if len(internals.losses(layer)) > before:
        toolkit.warn(
            "keras.layers.Layer.add_loss",
            f"{type(layer).__name__}.build adds a tensor as a loss. Keras 3 computes it once and then drops it, so it "
            "has no effect on training. Pass add_loss a function, or give the weight a regularizer.",
        )


def _build_model(change: Change, model: Any, original: Any, *args: Any, **kwargs: Any) -> None:
    original(*args, **kwargs)
    if build_by_tracing(model):
        change.note("Model.build makes the weights of the model's layers.")


def build_by_tracing(model: Any) -> bool:
    """In Keras 3 `build(shape)` only marks a subclassed model as built. Says whether that had to be made up for."""
    shape = (internals.build_shapes_dict(model) or {}).get("input_shape")
    has_unbuilt = not all(layer.built for layer in internals.layers(model))
    is_empty = has_unbuilt and not internals.called(model) and not model.weights
    if shape is None or not is_empty or isinstance(model, keras.Sequential):
        return False
    with any_keras_3.name_scope(model):
        compute_output_spec(model.call, map_shape_structure(keras.KerasTensor, shapes.as_tuples(shape)))
    return True


def _call(change: Change, layer: Any, original: Any, *args: Any, **kwargs: Any) -> Any:
    import tensorflow as tf

    mask = kwargs.get("mask")
    if isinstance(mask, (list, tuple)) and all(each is None for each in tf.nest.flatten(mask)):
        # Keras 2 passed no mask where no input had one.
        kwargs["mask"] = None
    needing = toolkit.remembered(_NeedingAutoGraph)
    if type(layer) not in needing:
        try:
            return original(*args, **kwargs)
        except TypeError as error:
            # `len`, `range` and `int` refuse a symbolic tensor with a plain TypeError.
            if not isinstance(error, tf.errors.OperatorNotAllowedInGraphError) and not _BUILTIN.search(str(error)):
                raise
            change.note(f"{type(layer).__name__}.call needs a tensor's value, so AutoGraph converts it.")
            needing.add(type(layer))
    from tensorflow.python.autograph.core import ag_ctx

    converting = ag_ctx.ControlStatusCtx(ag_ctx.Status.ENABLED)
    return tf.__internal__.autograph.tf_convert(original, converting)(*args, **kwargs)


def _supply_training(change: Change, layer: Any) -> None:
    """Keras 2 always passed `training`, so it needed no default."""
    parameters = list(internals.call_signature(layer).parameters.values())
    position = [each.name for each in parameters].index("training")
    if any(
        each.default is each.empty and each.kind is each.POSITIONAL_OR_KEYWORD for each in parameters[position + 1 :]
    ):
        return
    parameters[position] = parameters[position].replace(default=None)
    internals.call_signature.override(layer, inspect.Signature(parameters))

    def call(original: Any, *args: Any, **kwargs: Any) -> Any:
        if len(args) <= position and "training" not in kwargs:
            change.note(f"Passing training=False to {type(layer).__name__}.call, which has no default for it.")
            kwargs["training"] = False
        return original(*args, **kwargs)

    around(layer, "call", call)
    vars(layer)["call"].__signature__ = internals.call_signature(layer)
