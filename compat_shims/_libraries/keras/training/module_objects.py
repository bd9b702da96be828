"""Libraries such as keras-tuner 1.0 have Keras rebuild their own classes from a config."""

from compat_shims._libraries.keras.training._common import HERE
from compat_shims.shim import Adapt

SHIMS = [
    Adapt(
        "keras.utils.deserialize_keras_object",
        HERE + "module_objects:deserialize",
        changed="2.13",
        reason="module_objects= now finds only classes that are part of Keras.",
        fix="pass the classes as custom_objects=",
        symptom="Could not locate class",
    ),
]
