"""Keras's old modules."""

from compat_shims._entries import Namespace
from compat_shims.shim import Alias

_LAYERS = "core convolutional pooling recurrent embeddings normalization advanced_activations noise wrappers merge local"
_OLD = {"removed": "3.0"}

SHIMS = [
    *(Namespace("keras.layers." + name, "keras.layers", **_OLD) for name in _LAYERS.split()),
    *(
        Namespace("keras.engine" + name, "keras.layers", "keras.models", "keras.utils", **_OLD)
        for name in ("", ".topology", ".base_layer", ".training", ".network", ".input_layer", ".sequential")
    ),
    *(Namespace(f"keras.utils.{name}_utils", "keras.utils", **_OLD) for name in "np generic data vis layer io".split()),
    Namespace("keras.layers.experimental.preprocessing", "keras.layers", **_OLD),
    Namespace("keras.preprocessing.text", "keras.src.legacy.preprocessing.text", **_OLD),
    Alias("keras.preprocessing.image.ImageDataGenerator", "keras.src.legacy.preprocessing.image.ImageDataGenerator", **_OLD),
    Namespace("keras.backend.tensorflow_backend", "keras.backend", **_OLD),
]
