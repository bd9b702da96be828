"""Standalone Keras before 2.3 took one number from each batch, and averaged those by the size of the batch."""

from functools import partial
from typing import Any

import keras
from keras import ops

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.batch_means import batch_mean
from compat_shims._libraries.keras.shared.training_era import era_of, is_standalone
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Call


def average_by_batch(call: Call) -> None:
    """For a model that has just been compiled. Its metrics are made at the first step."""
    metrics, era = internals.compile_metrics(call.instance), era_of(call)
    if metrics is not None and not era.follows("2.3") and is_standalone(era):
        override(metrics, "build", partial(_build, call, metrics))


def _build(call: Call, metrics: Any, y_true: Any, y_pred: Any) -> None:
    type(metrics).build(metrics, y_true, y_pred)
    for metric in metrics.metrics:
        # A wrapped method is a new object at each lookup.
        if type(metric).update_state == keras.metrics.MeanMetricWrapper.update_state:
            override(metric, "update_state", partial(_update, call, metric))


def _update(call: Call, metric: Any, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
    era, mask = era_of(call), internals.keras_mask.get(y_pred)
    values = internals.metric_fn(metric)(y_true, y_pred, **internals.metric_fn_kwargs(metric))
    add = partial(keras.metrics.Mean.update_state, metric)
    shape = getattr(values, "shape", ())
    is_per_sample = getattr(shape, "rank", 0) is not None and len(shape) > 0
    if mask is None and sample_weight is None and (is_per_sample or not era.precedes("2.3")):
        return add(values)
    if not era.precedes("2.3"):
        return type(metric).update_state(metric, y_true, y_pred, sample_weight)
    call.note("Averaging a metric within each batch, and then by the batches' sizes.", because=era.because())
    mean = batch_mean(ops, values, metric.dtype, mask, sample_weight)
    return add(mean, ops.cast(ops.shape(y_pred)[0], metric.dtype))
