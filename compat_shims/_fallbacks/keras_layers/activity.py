"""Standalone Keras summed an activity penalty over the batch. tf.keras and Keras 3 take the mean."""

from typing import Any, Dict

import keras

from compat_shims import toolkit
from compat_shims._libraries.keras.shared.age import CodeAge

ID = "keras.layers.Layer.activity_regularizer"


class BatchSummed(keras.regularizers.Regularizer):
    """Undoes the division by the batch size."""

    def __init__(self, regularizer: Any) -> None:
        self.regularizer = keras.regularizers.get(regularizer)

    def __call__(self, x: Any) -> Any:
        penalty = self.regularizer(x)
        return penalty * keras.ops.cast(keras.ops.shape(x)[0], penalty.dtype)

    def get_config(self) -> Dict[str, Any]:
        return {"regularizer": keras.regularizers.serialize(self.regularizer)}


def restore(layer: Any, age: CodeAge) -> None:
    is_done = isinstance(layer.activity_regularizer, BatchSummed)
    if not is_done and age.is_standalone_before("2.4", "The scale of an activity_regularizer"):
        toolkit.note(ID, because=age.because())
        layer.activity_regularizer = BatchSummed(layer.activity_regularizer)
