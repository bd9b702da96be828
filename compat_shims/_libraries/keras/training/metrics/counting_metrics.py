"""The metrics that count, such as Precision and MeanIoU, and the others that are no mean of a function."""

from functools import partial
from typing import Any

import keras
from keras import ops

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import around, passed_on
from compat_shims._libraries.keras.shared.training_era import predates
from compat_shims.toolkit import Call, argument, set_argument


def mask_as_weights(call: Call) -> Any:
    """For the metrics of one output. Those that wrap a function read the mask themselves."""
    y_true, y_pred, weights = (argument(call, *each) for each in enumerate(("y_true", "y_pred", "sample_weight")))
    mask, metrics = internals.keras_mask.get(y_pred), call.instance.metrics
    if mask is None or all(map(_reads_mask, metrics)) or not predates(call.era(), "3.0", "A metric under a mask"):
        return call.proceed()
    call.note(because=call.era().because())
    masked = ops.cast(mask, "float32")
    if weights is not None:
        given = ops.cast(weights, "float32")
        masked = masked * given[(..., *[None] * (len(masked.shape) - len(given.shape)))]
    with passed_on():
        for metric in metrics:
            metric.update_state(
                y_true, y_pred, sample_weight=weights if _reads_mask(metric) else _fitted(metric, masked, y_true)
            )
    return None


def _fitted(metric: Any, weights: Any, y_true: Any) -> Any:
    """The IoU metrics need a weight for each label."""
    if not getattr(metric, "sparse_y_true", False) or len(weights.shape) >= len(y_true.shape):
        return weights
    return ops.broadcast_to(weights[..., None], ops.shape(y_true))


def _reads_mask(metric: Any) -> bool:
    return isinstance(metric, keras.metrics.MeanMetricWrapper)


def fractional_counts(call: Call) -> Any:
    if argument(call, 2, "dtype") is None and call.era().precedes("3.0"):
        call.note(because=call.era().because())
        set_argument(call, 2, "dtype", keras.backend.floatx())
    return call.proceed()


def count_each_value(call: Call) -> None:
    call.proceed()
    metric, caller = call.instance, age.current()
    if metric.num_regressors and caller.is_old:
        call.note(because=caller.because())
        around(metric, "update_state", partial(_update_with_size, metric))


def _update_with_size(metric: Any, update: Any, y_true: Any, y_pred: Any, sample_weight: Any = None) -> None:
    before = ops.convert_to_tensor(metric.num_samples) + 0
    update(y_true, y_pred, sample_weight)
    metric.num_samples.assign(before + ops.cast(ops.size(y_true), metric.num_samples.dtype))
