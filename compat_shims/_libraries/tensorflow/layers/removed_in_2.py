"""tf.layers and tf.nn.rnn_cell left the top level in 2.0. TensorFlow still ships all but batch normalisation."""

from typing import Any, Dict, List

from compat_shims._libraries.tensorflow.layers._names import BATCH_NORMALIZATION, CELL_MODULE, INTERNAL, LAYERS
from compat_shims.shim import Fallback, Namespace

_REMOVED: Dict[str, Any] = {
    "removed": "2.0",
    "reason": "TensorFlow 2 replaced these layers with Keras's, which name and share their variables differently.",
    "fix": "port to tf.keras.layers; or pip install tf-keras, set TF_USE_LEGACY_KERAS=1 and use tf.compat.v1",
}

SHIMS: List[Any] = [
    Namespace("tf.layers", *(INTERNAL + module for module in LAYERS), **_REMOVED),
    Namespace("tf.layers.experimental", INTERNAL + "base", **_REMOVED),
    *(Fallback("tf.layers." + name, use, **_REMOVED) for name, use in BATCH_NORMALIZATION.items()),
    Namespace("tf.nn.rnn_cell", CELL_MODULE, **_REMOVED),
]
