"""The regularizers that stand in for an old layer's. Keras 3 divides a penalty by the batch size only since 3.14."""

from typing import Any, Dict

import keras

from compat_shims.toolkit import is_running


class _Rescaled(keras.regularizers.Regularizer):
    def __init__(self, regularizer: Any) -> None:
        self.regularizer = keras.regularizers.get(regularizer)

    def get_config(self) -> Dict[str, Any]:
        return {"regularizer": keras.regularizers.serialize(self.regularizer)}


class BatchSummed(_Rescaled):
    def __call__(self, x: Any) -> Any:
        penalty = self.regularizer(x)
        return penalty * _batch_size(x, penalty) if is_running("keras", ">=3.14") else penalty


class BatchAveraged(_Rescaled):
    def __call__(self, x: Any) -> Any:
        penalty = self.regularizer(x)
        return penalty if is_running("keras", ">=3.14") else penalty / _batch_size(x, penalty)


def _batch_size(x: Any, penalty: Any) -> Any:
    return keras.ops.cast(keras.ops.shape(x)[0] if len(x.shape) else 1, penalty.dtype)
