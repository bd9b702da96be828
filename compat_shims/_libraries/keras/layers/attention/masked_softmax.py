"""Keras 2 added a large negative number to masked scores. Keras 3 also sets their results to zero.

The two differ where a whole row is masked, as that of a padded query is, and where a mask is not all zeros and ones.
"""

from functools import partial
from typing import Any

import keras
from keras import ops

from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Change

_HALF_OF_FLOAT16 = -32752.0


def restore(change: Change, layer: Any, made: CodeAge) -> None:
    # Softmax took no mask before TensorFlow 2.4.
    if type(layer).call is keras.layers.Softmax.call and not made.precedes_tensorflow_2_4(""):
        around(layer, "call", partial(_call, change))


def _call(change: Change, original: Any, inputs: Any, mask: Any = None) -> Any:
    if mask is None:
        return original(inputs)
    change.note()
    dtype = keras.backend.standardize_dtype(inputs.dtype)
    return original(inputs + (1 - ops.cast(mask, dtype)) * (_HALF_OF_FLOAT16 if dtype == "float16" else -1e9))
