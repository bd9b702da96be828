"""Built-in layers that compute something else in Keras 3. Each layer of an old age is changed by itself."""

from functools import partial, reduce
from typing import Any

import keras
from keras import ops
from keras.src.backend.common import masking
from keras.src.layers.merging.base_merge import Merge

from compat_shims import toolkit
from compat_shims._fallbacks.keras_layers import activity, batch_normalization, calling
from compat_shims._libraries.keras.layers.subclasses import shapes
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around

_MASKS = "keras.layers.Layer.compute_mask"
_UPSAMPLING = "keras.layers.UpSampling2D.call"


def restore(layer: Any, age: CodeAge) -> None:
    calling.arm()
    if layer.activity_regularizer is not None and toolkit.is_selected(activity.ID):
        activity.restore(layer, age)
    if toolkit.is_selected(_MASKS):
        _restore_masks(layer, age)
    call = type(layer).call
    if call is keras.layers.BatchNormalization.call and toolkit.is_selected(batch_normalization.ID):
        batch_normalization.restore(layer, age)
    elif call is keras.layers.TimeDistributed.call and toolkit.is_selected(batch_normalization.ID):
        around(layer, "call", partial(_all_steps_at_once, layer))
    elif call is keras.layers.UpSampling2D.call and toolkit.is_selected(_UPSAMPLING):
        around(layer, "call", partial(_upsample, layer, age))
    elif type(layer) is keras.layers.Lambda:
        shapes.infer_by_tracing(layer)


def _restore_masks(layer: Any, age: CodeAge) -> None:
    if isinstance(layer, Merge) and not isinstance(layer, (keras.layers.Concatenate, keras.layers.Dot)):
        around(layer, "call", _merge)
        around(layer, "compute_mask", _merged_mask)
    elif isinstance(layer, (keras.layers.RNN, keras.layers.Bidirectional, keras.layers.TimeDistributed)):
        around(layer, "_maybe_build", partial(_pass_masks_on, layer))
        if type(layer).call is keras.layers.Bidirectional.call:
            around(layer, "call", partial(_carry_over_masked_steps, layer, age))
    elif type(layer).call is keras.layers.Softmax.call:
        around(layer, "call", partial(_softmax, age))


def _merge(original: Any, inputs: Any) -> Any:
    """Keras 3 leaves masked entries out of the result. Keras 2 merged every value."""
    masks = [masking.get_keras_mask(each) for each in inputs]
    if all(mask is None for mask in masks):
        return original(inputs)
    toolkit.note(_MASKS, "A merge combines all values, and a step is masked if it is in any input.")
    for each, mask in zip(inputs, masks):
        if mask is not None:
            masking.set_keras_mask(each, None)
    try:
        return original(inputs)
    finally:
        for each, mask in zip(inputs, masks):
            if mask is not None:
                masking.set_keras_mask(each, mask)


def _merged_mask(original: Any, inputs: Any, mask: Any = None) -> Any:
    masks = [each for each in mask or () if each is not None]
    return reduce(ops.logical_and, masks) if masks else None


def _pass_masks_on(layer: Any, original: Any, call_spec: Any) -> None:
    """Done at the first call, as the constructors of these layers switch masking off."""
    original(call_spec)
    first = keras.tree.flatten(call_spec.first_arg)[0]
    if not layer.supports_masking and masking.get_keras_mask(first) is not None:
        toolkit.note(_MASKS, "Recurrent layers and TimeDistributed pass their mask on.")
        layer.supports_masking = True


def _carry_over_masked_steps(layer: Any, age: CodeAge, original: Any, *args: Any, **kwargs: Any) -> Any:
    is_affected = kwargs.get("mask") is not None and layer.return_sequences
    if is_affected and age.is_standalone_before("2.4", "The output of Bidirectional at a masked step"):
        toolkit.note(_MASKS, "At a masked step, Bidirectional repeats its last output.", because=age.because())
        layer.forward_layer.zero_output_for_mask = layer.backward_layer.zero_output_for_mask = False
    return original(*args, **kwargs)


def _softmax(age: CodeAge, original: Any, inputs: Any, mask: Any = None) -> Any:
    if (
        mask is not None
        and mask is masking.get_keras_mask(inputs)
        and age.precedes_tensorflow_2_4("A masked Softmax layer")
    ):
        toolkit.note(_MASKS, "Softmax takes no account of its input's mask.", because=age.because())
        mask = None
    return original(inputs, mask=mask)


def _all_steps_at_once(layer: Any, original: Any, inputs: Any, training: Any = None, mask: Any = None) -> Any:
    """Keras 3 calls the inner layer once for each step, which gives batch statistics and penalties another meaning."""
    inner = layer.layer._flatten_layers()
    if not any(isinstance(each, keras.layers.BatchNormalization) for each in inner):
        return original(inputs, training=training, mask=mask)
    toolkit.note(batch_normalization.ID, "TimeDistributed takes batch statistics over all steps at once.")
    shape = ops.shape(inputs)
    keywords = {"training": training} if layer.layer._call_has_training_arg else {}
    outputs = layer.layer(ops.reshape(inputs, (-1, *shape[2:])), **keywords)
    return ops.reshape(outputs, (-1, shape[1], *ops.shape(outputs)[1:]))


def _upsample(layer: Any, age: CodeAge, original: Any, inputs: Any) -> Any:
    if layer.interpolation != "bilinear" or not age.is_before("2.3", "Bilinear upsampling"):
        return original(inputs)
    import tensorflow as tf

    toolkit.note(_UPSAMPLING, because=age.because())
    is_first = layer.data_format == "channels_first"
    images = tf.transpose(inputs, (0, 2, 3, 1)) if is_first else inputs
    size = [length * factor for length, factor in zip(ops.shape(images)[1:3], layer.size)]
    images = tf.cast(tf.compat.v1.image.resize_bilinear(images, size), inputs.dtype)
    return tf.transpose(images, (0, 3, 1, 2)) if is_first else images
