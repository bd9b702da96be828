"""Helpers inside Keras 3 that its early releases kept elsewhere, or did without."""

import sys

from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import is_running

if is_running("keras", ">=3.6"):
    from keras.src.backend.common.masking import get_keras_mask, set_keras_mask
else:
    get_keras_mask, set_keras_mask = internals.keras_mask.get, internals.keras_mask.set

if is_running("keras", ">=3.3"):
    from keras.src.tree import map_shape_structure
elif is_running("keras", ">=3.2"):
    from keras.src.utils.tree import map_shape_structure
else:
    from keras.src.utils.shape_utils import map_shape_structure

if is_running("keras", ">=3.1"):
    from keras.src.trainers.data_adapters.array_slicing import train_validation_split
else:
    from keras.src.trainers.data_adapters.data_adapter_utils import train_validation_split

if is_running("keras", ">=3.5"):
    from keras.src.backend.common.symbolic_scope import in_symbolic_scope
else:

    def in_symbolic_scope() -> bool:
        """On TensorFlow, Keras works out a layer's output shape in a graph of this name."""
        return sys.modules["tensorflow"].compat.v1.get_default_graph().name.startswith("scratch_graph")


__all__ = ["get_keras_mask", "in_symbolic_scope", "map_shape_structure", "set_keras_mask", "train_validation_split"]
