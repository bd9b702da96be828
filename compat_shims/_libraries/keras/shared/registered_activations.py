"""Activations of Keras 2, registered so that a model which has one can be copied and saved."""

from typing import Any

import keras


@keras.saving.register_keras_serializable("legacy_helpers")
def keras2_hard_sigmoid(x: Any) -> Any:
    """Keras 3's hard_sigmoid has the slope 1/6."""
    return keras.ops.clip(0.2 * x + 0.5, 0.0, 1.0)
