"""Layers, loaders and utilities that tf.keras gained after TensorFlow 1.13."""

from compat_shims._libraries.tensorflow.backport._rows import same_as, written
from compat_shims.shim import Adapt

_OWN_DRAWS = "The distribution is the same, but a seed draws other numbers."
_ACTIVATIONS = "gelu swish silu mish leaky_relu relu6 log_softmax".split()
_LOADERS = {
    "image_dataset_from_directory": "folder_datasets",
    "text_dataset_from_directory": "folder_datasets",
    "timeseries_dataset_from_array": "window_datasets",
}
# The layer, our module, how ours differs, and the first release whose own experimental layer means the same.
_PREPROCESSING = [
    ("Rescaling", "image_layers", "", "2.3"),
    ("Resizing", "image_layers", "", "2.6"),
    ("CenterCrop", "image_layers", "", "2.6"),
    ("RandomFlip", "random_layers", _OWN_DRAWS, "2.3"),
    ("RandomContrast", "random_layers", _OWN_DRAWS, "2.3"),
    ("RandomRotation", "random_layers", _OWN_DRAWS, "2.3"),
    ("RandomTranslation", "random_layers", _OWN_DRAWS, "2.3"),
    ("RandomZoom", "random_layers", _OWN_DRAWS, "2.3"),
    ("Normalization", "feature_layers", "", "2.6"),
    ("CategoryEncoding", "feature_layers", "", "2.6"),
    ("Discretization", "feature_layers", "", "2.6"),
]
_LOOKUPS = {"TextVectorization": "2.1", "StringLookup": "2.3", "IntegerLookup": "2.3"}
_OLD_LOOKUP = (
    "This is the experimental layer with today's defaults; words of equal frequency may be numbered otherwise."
)

SHIMS = [
    *(written("keras.activations." + name, "activations") for name in _ACTIVATIONS),
    *(
        Adapt(
            module + ".activations.deserialize",
            ".backport.activations:by_newer_name",
            versions=versions,
            reason="Later releases know more activations by name.",
            fix='pip install "tensorflow>=2.16"',
            library="tensorflow",
            symptom="Unknown activation function",
        )
        for module, versions in [("tf.python.keras", "<2.6"), ("keras", ">=2.6,<2.13"), ("keras.src", ">=2.13,<2.16")]
    ),
    *(
        written(f"keras.{home}.{name}", module, "<2.3")
        for name, module in _LOADERS.items()
        for home in ("utils", "preprocessing")
    ),
    *(written("keras.layers." + name, module, "<" + own, differs) for name, module, differs, own in _PREPROCESSING),
    *(
        written("keras.layers.experimental.preprocessing." + name, module, "<2.3", differs)
        for name, module, differs, _ in _PREPROCESSING[:9]
    ),
    *(
        written("keras.layers." + name, "lookup_layers", f">={first},<2.6", _OLD_LOOKUP)
        for name, first in _LOOKUPS.items()
    ),
    written("keras.layers.RandomBrightness", "random_layers", differs=_OWN_DRAWS),
    written("keras.layers.Identity", "feature_layers"),
    written("keras.layers.UnitNormalization", "feature_layers"),
    written("keras.layers.MultiHeadAttention", "attention"),
    written("keras.optimizers.AdamW", "optimizers", ">=1.14,<2.9"),
    same_as("keras.optimizers.legacy.SGD", "tf.keras.optimizers.SGD"),
    same_as("keras.optimizers.legacy.Optimizer", "tf.keras.optimizers.Optimizer"),
    same_as("keras.optimizers.legacy.RMSprop", "tf.keras.optimizers.RMSprop"),
    written("keras.utils.set_random_seed", "settings"),
    written("keras.version", "settings"),
    written("keras.utils.register_keras_serializable", "settings"),
    written("keras.saving.register_keras_serializable", "settings", "<2.1"),
]
