"""Metrics that Keras 3 no longer has."""

from typing import Any, Dict, Optional

import keras
from keras import ops


class MeanRelativeError(keras.metrics.Mean):
    """The mean of `|y_true - y_pred| / normalizer`, in which a normalizer of zero gives zero."""

    def __init__(self, normalizer: Any, name: Optional[str] = None, dtype: Any = None) -> None:
        super().__init__(name=name or "mean_relative_error", dtype=dtype)
        self.normalizer = ops.convert_to_tensor(normalizer, self.dtype)

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> None:
        y_true, y_pred = ops.cast(y_true, self.dtype), ops.cast(y_pred, self.dtype)
        error = ops.abs(ops.reshape(y_true, ops.shape(y_pred)) - y_pred)
        relative = ops.divide_no_nan(ops.reshape(error, ops.shape(self.normalizer)), self.normalizer)
        super().update_state(relative, sample_weight)

    def get_config(self) -> Dict[str, Any]:
        return {**super().get_config(), "normalizer": ops.convert_to_numpy(self.normalizer).tolist()}


class MeanTensor(keras.metrics.Metric):
    """The weighted mean of each element, over tensors of one shape."""

    def __init__(self, name: str = "mean_tensor", dtype: Any = None, shape: Any = None) -> None:
        super().__init__(name=name, dtype=dtype)
        if shape is not None:
            self._make_variables(shape)

    def _make_variables(self, shape: Any) -> None:
        self.total = self.add_variable(tuple(shape), "zeros", self.dtype, name="total")
        self.count = self.add_variable(tuple(shape), "zeros", self.dtype, name="count")

    def update_state(self, values: Any, sample_weight: Any = None) -> None:
        values = ops.cast(values, self.dtype)
        if not self.variables:
            self._make_variables(values.shape)
        if tuple(values.shape) != tuple(self.total.shape):
            raise ValueError(f"MeanTensor holds the shape {self.total.shape}, but got {values.shape}.")
        weights = ops.ones_like(values)
        if sample_weight is not None:
            # Weights of a lower rank apply to the leading axes.
            weights = ops.transpose(ops.transpose(weights) * ops.transpose(ops.cast(sample_weight, self.dtype)))
        self.total.assign_add(values * weights)
        self.count.assign_add(weights)

    def result(self) -> Any:
        if not self.variables:
            raise ValueError("MeanTensor has had no values yet.")
        return ops.divide_no_nan(self.total, self.count)
