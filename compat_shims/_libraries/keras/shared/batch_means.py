"""How standalone Keras before 2.3 made one number of a batch's losses or metrics."""

from typing import Any


def batch_mean(ops: Any, values: Any, dtype: Any, mask: Any, weights: Any) -> Any:
    """Over the steps that are not masked, and then over the samples whose weight is not zero. If none is, it is NaN.

    `ops` is `keras.ops`, or the `backend` of Keras 2.
    """
    values = ops.cast(values, dtype)
    for factor in (ops.cast(each, dtype) for each in (mask, weights) if each is not None):
        values = ops.mean(values, axis=tuple(range(len(factor.shape), len(values.shape))))
        values = values * factor / ops.mean(ops.cast(ops.not_equal(factor, 0), dtype))
    return ops.mean(values)
