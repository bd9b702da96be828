"""What one old TimeDistributed layer takes from the layer inside it."""

from functools import partial
from typing import Any

import keras
from keras import ops

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.age import CodeAge, may_predict_otherwise
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Change


def take_mask(change: Change, layer: Any, made: CodeAge) -> None:
    def prepare(original: Any, call_spec: Any) -> None:
        is_first, given = not internals.inbound_nodes(layer), call_spec.first_arg
        original(call_spec)
        # With a fixed batch size, standalone Keras went step by step and asked its layer for no mask.
        is_fixed = isinstance(given, keras.KerasTensor) and given.shape[0] is not None
        if is_first and is_fixed and made.is_standalone_before("2.4"):
            vars(layer).pop("compute_mask", None)
        elif _makes_mask(layer.layer) and not layer.supports_masking and "compute_mask" in vars(layer):
            layer.supports_masking = True
            may_predict_otherwise(layer, lambda: True)

    if internals.is_default.get(type(layer).compute_mask, False):
        vars(layer)["compute_mask"] = partial(_mask, change, layer)
        around(layer, internals.maybe_build, prepare)


def _makes_mask(inner: Any) -> bool:
    return isinstance(inner, keras.layers.Masking) or (isinstance(inner, keras.layers.Embedding) and inner.mask_zero)


def _mask(change: Change, layer: Any, inputs: Any, mask: Any = None) -> Any:
    inner = layer.layer
    if _makes_mask(inner):
        change.note()
        # These look at each step by itself, so the extra axis does not disturb them.
        return inner.compute_mask(inputs, mask)
    if mask is None or len(mask.shape) <= 2:
        return mask
    if getattr(inner, "return_sequences", inner.supports_masking) and "GlobalAverage" not in type(inner).__name__:
        return mask
    change.note("A step counts if any part of it does.")
    return ops.any(mask, axis=tuple(range(2, len(mask.shape))))


def add_penalty(change: Change, layer: Any) -> None:
    around(layer, "call", partial(_call, change, layer))


def _call(change: Change, layer: Any, original: Any, *args: Any, **kwargs: Any) -> Any:
    inner = layer.layer
    if inner.activity_regularizer is None:
        return original(*args, **kwargs)
    before = len(internals.get_own_losses(inner)())
    outputs = original(*args, **kwargs)
    # Under batch normalization the layer is called as a whole, and adds the penalty itself.
    if len(internals.get_own_losses(inner)()) == before:
        change.note()
        steps = ops.reshape(outputs, (-1, *ops.shape(outputs)[2:]))
        penalty = inner.activity_regularizer(steps)
        layer.add_loss(penalty / ops.cast(ops.shape(steps)[0], penalty.dtype))
    return outputs
