"""The layers whose `call` took a mask, and no longer does."""

from functools import partial
from inspect import Parameter
from typing import Any

import keras
import tensorflow as tf

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.moved_helpers import get_keras_mask
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Change


def accept_mask(change: Change, layer: Any) -> None:
    signature = internals.call_signature(layer)
    if "mask" not in signature.parameters:
        mask = Parameter("mask", Parameter.POSITIONAL_OR_KEYWORD, default=None)
        internals.call_signature.override(layer, signature.replace(parameters=[*signature.parameters.values(), mask]))
        around(layer, "call", partial(_call, change, layer))


def _call(change: Change, layer: Any, original: Any, inputs: Any, mask: Any = None) -> Any:
    # A mask of steps, as Masking makes, did not fit GroupNormalization.
    if mask is None or (mask is get_keras_mask(inputs) and len(mask.shape) < len(inputs.shape)):
        return original(inputs)
    if isinstance(layer, keras.layers.PReLU):
        change.note("PReLU takes a mask, and has no use for it.")
        return original(inputs)
    change.note("GroupNormalization takes its statistics from the unmasked values.")
    return tf.cast(_normalized(layer, tf.cast(inputs, layer.variable_dtype), mask), inputs.dtype)


def _normalized(layer: Any, inputs: Any, mask: Any) -> Any:
    weights = tf.broadcast_to(tf.cast(mask, inputs.dtype), tf.shape(inputs))
    inputs, weights = (keras.ops.moveaxis(each, layer.axis, -1) for each in (inputs, weights))
    grouped = [tf.shape(inputs)[0], -1, layer.groups, inputs.shape[-1] // layer.groups]
    values = tf.reshape(inputs, grouped)
    mean, variance = tf.nn.weighted_moments(values, [1, 3], tf.reshape(weights, grouped), keepdims=True)
    outputs = tf.reshape((values - mean) * tf.math.rsqrt(variance + layer.epsilon), tf.shape(inputs))
    outputs = outputs * tf.cast(layer.gamma, outputs.dtype) if layer.scale else outputs
    outputs = outputs + tf.cast(layer.beta, outputs.dtype) if layer.center else outputs
    return keras.ops.moveaxis(outputs, -1, layer.axis)
