"""tf.compat.v1.layers and nn.rnn_cell point into Keras, which dropped them in Keras 3."""

from typing import Any, Dict, List

from compat_shims._libraries.tensorflow.layers._names import BATCH_NORMALIZATION, CELL_MODULE, CELLS, INTERNAL, LAYERS
from compat_shims.shim import Alias, Fallback, Namespace, Patch

_V1 = "tf.compat.v1."
_COMMON: Dict[str, Any] = {
    "reason": "TensorFlow looks for its version 1 layers in Keras 2, which is now the separate package tf-keras.",
    "fix": "pip install tf-keras, and set TF_USE_LEGACY_KERAS=1",
    "dates_code": False,
}
_PUBLIC: Dict[str, Any] = dict(_COMMON, removed="2.16", symptom="is not available with Keras 3")
_PRIVATE: Dict[str, Any] = dict(_COMMON, removed="2.15", symptom="No module named 'tf_keras'")
_SHORT_NAMES = {"BatchNorm": "BatchNormalization", "batch_norm": "batch_normalization"}

SHIMS: List[Any] = [
    Patch(_V1 + "layers.loader", ".v1_layers.loaders:open_keras_loader", versions=">=2.14", **_COMMON),
    *(
        Alias(f"{_V1}layers.{name}", f"{INTERNAL}{module}.{name}", **_PUBLIC)
        for module, names in LAYERS.items()
        for name in names.split()
    ),
    Namespace(_V1 + "layers.experimental", INTERNAL + "base", **_PUBLIC),
    *(Fallback(f"{_V1}layers.{name}", use, **_PUBLIC) for name, use in BATCH_NORMALIZATION.items()),
    *(Alias(f"{_V1}nn.rnn_cell.{name}", f"{CELL_MODULE}.{name}", **_PUBLIC) for name in CELLS),
    Alias(INTERNAL + "layers.InputSpec", INTERNAL + "base.InputSpec", dates_code=False),
    Patch(
        INTERNAL + "normalization.loader",
        ".v1_layers.loaders:open_normalization_loader",
        after="tensorflow.python.layers.normalization",
        versions=">=2.15",
        **_COMMON,
    ),
    *(
        Fallback(f"{INTERNAL}{module}.{name}", BATCH_NORMALIZATION[_SHORT_NAMES.get(name, name)], **_PRIVATE)
        for module, names in [("normalization", [*BATCH_NORMALIZATION, *_SHORT_NAMES]), ("layers", BATCH_NORMALIZATION)]
        for name in names
    ),
]
