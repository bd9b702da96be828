"""Layers of code that may be old, but is not known to be. They keep today's meaning, and say where it differs."""

from functools import partial
from typing import Any

import keras

from compat_shims._libraries.keras.layers.subclasses.build_and_call import names_used
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around


def watch(layer: Any, age: CodeAge) -> None:
    if layer.activity_regularizer is not None:
        age.is_standalone_before("2.4", "The scale of an activity_regularizer")
    if {"Variable", "variable"} & (names_used(layer, "build") | names_used(layer, "__init__")):
        age.precedes("3.0", "Whether a layer trains a tf.Variable")
    if isinstance(layer, keras.layers.Masking):
        about_masks(age)
    elif type(layer).call is keras.layers.BatchNormalization.call:
        age.is_standalone_before("2.4", "BatchNormalization's moving statistics")
    elif type(layer).call is keras.layers.UpSampling2D.call:
        around(layer, "build", partial(_build_upsampling, layer, age))


def about_masks(age: CodeAge) -> None:
    age.precedes("3.0", "Which layers pass a mask on")


def _build_upsampling(layer: Any, age: CodeAge, original: Any, *args: Any, **kwargs: Any) -> None:
    if layer.interpolation == "bilinear":
        age.is_before("2.3", "Bilinear upsampling")
    original(*args, **kwargs)
