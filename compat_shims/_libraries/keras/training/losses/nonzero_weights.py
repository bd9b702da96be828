"""Before 2.3, Keras averaged a loss over the samples whose weight is not zero."""

from typing import Any, Dict

import keras
from keras import ops


def spread_over_nonzero(weights: Any, dtype: Any) -> Any:
    weights = ops.cast(weights, dtype)
    return weights / ops.mean(ops.cast(ops.not_equal(weights, 0), dtype))


def skipping_zero_weights(loss: Any) -> Any:
    """For the `loss` of `compile`, which may be a list or a dictionary too."""
    return keras.tree.map_structure(lambda each: each and NonzeroMean(each), loss)


@keras.saving.register_keras_serializable("legacy_helpers")
class NonzeroMean(keras.losses.Loss):
    skips_zero_weights = True

    def __init__(self, fn: Any) -> None:
        super().__init__(name="loss")
        self.fn = keras.losses.get(fn)

    def call(self, y_true: Any, y_pred: Any) -> Any:
        if len(y_true.shape) == len(y_pred.shape) - 1 and y_pred.shape[-1] == 1:
            y_true = ops.expand_dims(y_true, -1)
        return self.fn(y_true, y_pred)

    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        weights = None if sample_weight is None else spread_over_nonzero(sample_weight, self.dtype)
        return super().__call__(y_true, y_pred, weights)

    def get_config(self) -> Dict[str, Any]:
        return {"fn": keras.losses.serialize(self.fn)}
