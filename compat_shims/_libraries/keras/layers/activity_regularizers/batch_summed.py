"""The regularizer that stands in for an old layer's."""

from typing import Any, Dict

import keras


class BatchSummed(keras.regularizers.Regularizer):
    """Undoes the division by the batch size."""

    def __init__(self, regularizer: Any) -> None:
        self.regularizer = keras.regularizers.get(regularizer)

    def __call__(self, x: Any) -> Any:
        penalty = self.regularizer(x)
        return penalty * keras.ops.cast(keras.ops.shape(x)[0], penalty.dtype)

    def get_config(self) -> Dict[str, Any]:
        return {"regularizer": keras.regularizers.serialize(self.regularizer)}
