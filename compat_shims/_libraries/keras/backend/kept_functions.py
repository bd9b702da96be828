"""Keras 3 emptied keras.backend, and left most of its functions in tf.keras.backend, for TensorFlow's tensors only."""

from compat_shims._libraries.keras.backend._names import FRAGILE, KEPT_IN_TF_KERAS
from compat_shims._libraries.keras.paths._tables import same_keras
from compat_shims.shim import Adapt, Alias

SHIMS = [
    *(
        Alias("keras.backend." + name, same_keras("tensorflow.keras.backend." + name), removed="3.0", dates_code=False)
        for name in sorted(KEPT_IN_TF_KERAS)
    ),
    *(
        Adapt(
            "keras.backend." + name,
            ".keras_backend.rescue:rescue",
            changed="3.0",
            fix="use keras.ops, or a variable's own assign() and numpy()",
        )
        for name in FRAGILE
    ),
]
