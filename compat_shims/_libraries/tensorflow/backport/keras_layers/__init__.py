"""Layers and activations that tf.keras gained after TensorFlow 1.13."""

from compat_shims._libraries.tensorflow.backport import renamed_in, written
from compat_shims.shim import Adapt

_HERE = __name__ + "."
_OWN_DRAWS = "The distribution is the same, but a seed draws other numbers."
_ACTIVATIONS = "gelu swish silu mish leaky_relu relu6 log_softmax".split()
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
    *(written("keras.activations." + name, _HERE + "newer_activations") for name in _ACTIVATIONS),
    *(
        Adapt(
            module + ".activations.deserialize",
            _HERE + "newer_activations:by_newer_name",
            versions=versions,
            reason="Later releases know more activations by name.",
            fix='pip install "tensorflow>=2.16"',
            library="tensorflow",
            symptom="Unknown activation function",
        )
        for module, versions in [("tf.python.keras", "<2.6"), ("keras", ">=2.6,<2.13"), ("keras.src", ">=2.13,<2.16")]
    ),
    *(
        written("keras.layers." + name, _HERE + module, "<" + own, differs)
        for name, module, differs, own in _PREPROCESSING
    ),
    *(
        written("keras.layers.experimental.preprocessing." + name, _HERE + module, "<2.3", differs)
        for name, module, differs, _ in _PREPROCESSING[:9]
    ),
    *(
        written("keras.layers." + name, _HERE + "lookup_layers", f">={first},<2.6", _OLD_LOOKUP)
        for name, first in _LOOKUPS.items()
    ),
    written("keras.layers.RandomBrightness", _HERE + "random_layers", differs=_OWN_DRAWS),
    written("keras.layers.Identity", _HERE + "feature_layers"),
    written("keras.layers.UnitNormalization", _HERE + "feature_layers"),
    written("keras.layers.MultiHeadAttention", _HERE + "multi_head_attention"),
    renamed_in("2.16", "tf.keras.layers.LeakyReLU", {"negative_slope": "alpha"}),
    Adapt(
        "tf.keras.layers.MultiHeadAttention.call",
        _HERE + "causal_mask:attend_causally",
        versions=">=2.4,<2.10",
        reason="TensorFlow 2.10 added use_causal_mask.",
        fix='pip install "tensorflow>=2.10"',
        keywords=("use_causal_mask",),
        symptom="unexpected keyword argument 'use_causal_mask'",
    ),
]
