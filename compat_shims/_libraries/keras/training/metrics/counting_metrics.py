"""The metrics that count, such as Precision and MeanIoU, and the others that are no mean of a function."""

from typing import Any

import keras
from keras import ops

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims._libraries.keras.shared.training_era import predates
from compat_shims.toolkit import Call, argument, set_argument, warn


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


def warn_of_threshold(call: Call) -> Any:
    if call.era().precedes("2.3"):
        warn(
            "SensitivityAtSpecificity",
            "SensitivityAtSpecificity and SpecificityAtSensitivity took the threshold nearest their target. They now "
            "take the best one that reaches it, so the numbers may differ.",
        )
    return call.proceed()
