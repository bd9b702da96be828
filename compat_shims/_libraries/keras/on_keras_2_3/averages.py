"""The losses and metrics of Keras 2.2, which Keras 2.3 builds into the graph as a model is compiled."""

from functools import partial
from typing import Any, Callable

import keras
import numpy as np
import tensorflow as tf
from keras import backend as K

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.batch_means import batch_mean
from compat_shims._libraries.keras.shared.training_era import predates
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Call, argument, set_argument


def total_loss(call: Call) -> Any:
    model, era = call.instance, call.era()
    masks, losses = argument(call, 0, "masks"), model.loss_functions
    if not era.precedes("2.3"):
        if any(mask is not None for mask in masks):
            predates(era, "2.3", "The average of a masked loss")
        return call.proceed()
    call.note(because=era.because())
    for tracker, output in zip(internals.output_loss_metrics(model) or (), model.outputs):
        override(tracker, "update_state", partial(tracker.update_state, sample_weight=tf.shape(output)[0]))
    override(model, "loss_functions", list(map(_old_loss, losses, masks)))
    call.args, call.kwargs = ([None] * len(masks),), {}
    try:
        return call.proceed()
    finally:
        override(model, "loss_functions", losses)


def _old_loss(loss: Any, mask: Any) -> Callable[..., Any]:
    return lambda y_true, y_pred, sample_weight: batch_mean(
        K, loss.call(y_true, y_pred), K.floatx(), mask, sample_weight
    )


def weigh_samples(call: Call) -> Any:
    era = call.era()
    if argument(call, 1, "sample_weight") is not None and argument(call, 2, "class_weight"):
        if predates(era, "2.3", "What class_weight does beside sample_weight"):
            call.note(because=era.because())
            set_argument(call, 2, "class_weight", None)
    weights = call.proceed()
    if not np.all(weights):
        # The loss was built before its weights were known, so only now can a doubt matter.
        predates(era, "2.3", "The average of a loss with zero sample weights")
    return weights


def metric_by_batch(call: Call) -> Any:
    metric, y_true, y_pred = call.args
    if not call.era().precedes("2.3") or type(metric) is not keras.metrics.MeanMetricWrapper:
        return call.proceed()
    weights, mask = call.kwargs["weights"], call.kwargs["mask"]
    if weights is not None or mask is not None:
        call.note(because=call.era().because())
    value = batch_mean(K, internals.metric_fn(metric)(y_true, y_pred), K.floatx(), mask, weights)
    # With a copy for each sample, Keras's own mean weighs each batch by its size.
    internals.metric_fn.replace(metric, lambda *_: tf.fill(tf.shape(y_pred)[:1], value))
    call.kwargs.update(weights=None, mask=None)
    return call.proceed()


def name_weighted(call: Call) -> Any:
    name = call.proceed()
    if not argument(call, 1, "weighted") or not call.era().precedes("2.3"):
        return name
    call.note(because=call.era().because())
    return "weighted_" + name


class _LayerMetric(keras.metrics.Metric):
    def __init__(self, layer: Any) -> None:
        super().__init__(name=layer.name)
        override(self, "layer", layer)

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        self.latest = tf.cast(self.layer(y_true, y_pred), self.dtype)
        return self.layer.updates

    def result(self) -> Any:
        return self.latest

    def reset_states(self) -> None:
        self.layer.reset_states()


def layer_as_metric(call: Call) -> Any:
    metric = call.proceed()
    if isinstance(metric, keras.metrics.Metric) or not (isinstance(metric, keras.layers.Layer) and metric.stateful):
        return metric
    call.note()
    return _LayerMetric(metric)
