"""The losses and metrics of standalone Keras before 2.3. This runs only while a step is traced."""

from functools import partial
from typing import Any

import keras
import tensorflow as tf

from compat_shims._libraries.keras.shared.training_era import is_standalone, predates_standalone
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.toolkit import Call, Era


def old_loss(call: Call) -> Any:
    loss, era = call.proceed(), call.era()
    function = getattr(loss, "fn", None)
    if function in (keras.losses.hinge, keras.losses.squared_hinge):
        if predates_standalone(era, "2.3", "How a hinge loss reads the label 0"):
            call.note("The hinge loss takes its labels as they are, and not 0 as -1.", because=era.because())
            loss.fn = partial(_plain_hinge, 1 if function is keras.losses.hinge else 2)
    is_wrapped_function = function is not None and loss is not call.args[0]
    return _OldLoss(loss, call, era) if is_wrapped_function and era.precedes("2.3") and is_standalone(era) else loss


def _plain_hinge(power: int, y_true: Any, y_pred: Any) -> Any:
    return tf.reduce_mean(tf.maximum(1 - tf.cast(y_true, y_pred.dtype) * y_pred, 0) ** power, axis=-1)


class _OldLoss(keras.losses.Loss):
    def __init__(self, loss: Any, call: Call, era: Era) -> None:
        super().__init__(name=loss.name)
        self.loss, self.note, self.because = loss, call.note, era.because()

    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        mask = getattr(y_pred, "_keras_mask", None)
        if getattr(y_pred, "_keras_logits", None) is not None and is_users(self.loss.fn):
            self.note("Computing the loss from the probabilities, and not from their logits.", because=self.because)
            y_pred = y_pred * 1
        if sample_weight is None:
            return self.loss(y_true, y_pred)
        if mask is None:
            self.note("Averaging the loss over the samples whose weight is not zero.", because=self.because)
        # The weights have the mask in them already.
        y_pred = y_pred if mask is None else y_pred * 1
        return self.loss(y_true, y_pred, tf.math.divide_no_nan(sample_weight, _share(sample_weight)))


def _share(weights: Any) -> Any:
    return tf.reduce_mean(tf.cast(weights != 0, weights.dtype))


def average_by_batch(call: Call) -> None:
    call.proceed()
    container, era = call.instance, call.era()
    if not era.precedes("2.3") or not is_standalone(era):
        return
    for metric in container.metrics:
        if isinstance(metric, keras.metrics.MeanMetricWrapper):
            vars(metric)["update_state"] = partial(_update, call, era, metric)
    for metric in container.weighted_metrics or ():
        if metric is not None and "weighted_" not in metric.name:
            call.note("Logging each of weighted_metrics= with the prefix weighted_.", because=era.because())
            output = next((name + "_" for name in container._output_names if metric.name.startswith(name + "_")), "")
            metric._name = f"{output}weighted_{metric.name[len(output):]}"


def _update(call: Call, era: Era, metric: Any, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
    y_true, y_pred = tf.cast(y_true, metric.dtype), tf.cast(y_pred, metric.dtype)
    function = tf.__internal__.autograph.tf_convert(metric._fn, tf.__internal__.autograph.control_status_ctx())
    values = tf.cast(function(y_true, y_pred, **metric._fn_kwargs), metric.dtype)
    if sample_weight is not None or not values.shape.rank:
        call.note("Averaging a metric within each batch, and then by the batches' sizes.", because=era.because())
    if sample_weight is not None:
        weights = tf.cast(sample_weight, metric.dtype)
        if weights.shape.rank > 1 and weights.shape[-1] == 1 and weights.shape.rank >= values.shape.rank:
            weights = tf.squeeze(weights, -1)
        values = tf.reduce_mean(values, list(range(weights.shape.rank, values.shape.rank)))
        values = tf.math.divide_no_nan(values * weights, _share(weights))
    return keras.metrics.Mean.update_state(metric, tf.reduce_mean(values), tf.shape(y_pred)[0])
