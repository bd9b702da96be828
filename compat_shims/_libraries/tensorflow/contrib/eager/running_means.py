"""Running means that are fed by calling them."""

from typing import Any, List, Optional

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import summary_ops_v2


class Mean:
    def __init__(self, name: Optional[str] = None, dtype: Any = tf.float64) -> None:
        if not tf.executing_eagerly():
            raise NotImplementedError("compat_shims: tf.contrib.eager's metrics need eager execution; use tf.metrics")
        self.name = name or type(self).__name__
        self.dtype = dtype
        self.numer, self.denom = (tf.Variable(0, False, dtype=dtype, use_resource=True) for _ in range(2))

    @property
    def variables(self) -> List[Any]:
        return [self.numer, self.denom]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.call(*args, **kwargs)

    def call(self, values: Any, weights: Any = None) -> Any:
        numbers = tf.cast(values, self.dtype)
        shares = tf.ones_like(numbers) if weights is None else tf.cast(weights, self.dtype)
        self.numer.assign_add(tf.reduce_sum(numbers * shares))
        self.denom.assign_add(tf.reduce_sum(shares))
        return values if weights is None else (values, weights)

    def value(self) -> Any:
        return self.numer / self.denom

    def result(self, write_summary: bool = True) -> Any:
        if write_summary:
            summary_ops_v2.scalar(self.name, self.value())
        return self.value()

    def init_variables(self) -> None:
        for variable in self.variables:
            variable.assign(0)


class Accuracy(Mean):
    def call(self, labels: Any, predictions: Any, weights: Any = None) -> Any:  # type: ignore[override]
        tf.assert_equal(tf.shape(labels), tf.shape(predictions), message="labels and predictions differ in shape")
        super().call(tf.equal(labels, predictions), weights)
        return (labels, predictions) if weights is None else (labels, predictions, weights)
