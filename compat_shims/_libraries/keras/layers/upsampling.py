"""Bilinear upsampling lined up the first pixels of input and output. tf.keras now lines up their centres."""

from functools import partial
from typing import TYPE_CHECKING, Any, Iterator

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared.age import CodeAge, FileAge, may_predict_otherwise
from compat_shims._libraries.keras.shared.layer_findings import changed_layers, passes
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.shim import Hazard, Step
from compat_shims.toolkit import Change

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_ID = "keras.layers.UpSampling2D.call"


def restore(change: Change, layer: Any, age: CodeAge) -> None:
    import keras

    if type(layer).call is keras.layers.UpSampling2D.call:
        around(layer, "call", partial(_upsample, change, layer, age))
        may_predict_otherwise(layer, partial(is_old_bilinear, layer, age))


def is_old_bilinear(layer: Any, age: CodeAge) -> bool:
    # tf.keras already had today's in TensorFlow 1.15.
    if age.is_tf_keras and not isinstance(age, FileAge) and age.tensorflow.follows("1.15"):
        return False
    return layer.interpolation == "bilinear" and age.is_before("2.4", "Bilinear upsampling")


def _upsample(change: Change, layer: Any, age: CodeAge, original: Any, inputs: Any) -> Any:
    if not is_old_bilinear(layer, age):
        return original(inputs)
    import keras
    import tensorflow as tf

    change.note(because=age.because())
    is_first = layer.data_format == "channels_first"
    images = tf.transpose(inputs, (0, 2, 3, 1)) if is_first else inputs
    size = [length * factor for length, factor in zip(keras.ops.shape(images)[1:3], layer.size)]
    images = tf.cast(tf.compat.v1.image.resize_bilinear(images, size), inputs.dtype)
    return tf.transpose(images, (0, 3, 1, 2)) if is_first else images


def find(subject: "Subject") -> Iterator["Finding"]:
    return changed_layers(subject, _ID, "UpSampling2D", passes("bilinear"), standalone="2.4", tf_keras="2.3")


SHIMS = [
    Step(
        _ID,
        restore,
        of=OLD_LAYER,
        reason="In standalone Keras and early tf.keras, this lined up the first pixels and not their centres.",
        fix="use tf.compat.v1.image.resize_bilinear, or retrain",
        versions=">=3",
    ),
    Hazard("keras", find, ">=3"),
]
