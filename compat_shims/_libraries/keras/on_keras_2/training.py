"""The losses and metrics of standalone Keras before 2.3. This runs only while a step is traced."""

from functools import partial
from typing import Any

import keras
import tensorflow as tf
from tensorflow.python.autograph.core import ag_ctx
from tensorflow.python.autograph.impl import api as autograph

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.batch_means import batch_mean
from compat_shims._libraries.keras.shared.compiling import KERAS_2_ORDER
from compat_shims._libraries.keras.shared.training_era import end_of_old_fit, is_standalone, predates_standalone
from compat_shims._libraries.keras.shared.user_objects import is_kind, is_users
from compat_shims._libraries.keras.training.results.metric_keys import marks_every_weighted_metric
from compat_shims.toolkit import Call, Era, argument, name_positionals


def old_loss(call: Call) -> Any:
    loss, era = call.proceed(), age.era_of(call)
    function = getattr(loss, "fn", None)
    is_wrapped_function = function is not None and loss is not call.args[0]
    return _OldLoss(loss, call, era) if is_wrapped_function and era.is_old() and not era.follows("2.4") else loss


class _OldLoss(keras.losses.Loss):
    def __init__(self, loss: Any, call: Call, era: Era) -> None:
        super().__init__(name=loss.name)
        self.loss, self.era, self.note = loss, era, partial(call.note, because=era.because())

    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        mask, is_early = internals.keras_mask.get(y_pred), self.era.precedes("2.3") and is_standalone(self.era)
        if sample_weight is not None and mask is None:
            predates_standalone(self.era, "2.3", "The average of a loss with zero sample weights")
        has_logits = internals.keras_logits.get(y_pred) is not None
        if is_early and has_logits and is_users(self.loss.fn):
            self.note("Computing the loss from the probabilities, and not from their logits.")
        if is_early and (mask is not None or (has_logits and is_users(self.loss.fn))):
            # This drops the logits, and the mask, which is in the weights already.
            y_pred = y_pred * 1
        if _gets_integer_targets(self.loss, y_true, y_pred) and self.era.precedes(end_of_old_fit(self.era)):
            self.note("Giving the loss its targets as floats.")
            y_true = tf.cast(y_true, y_pred.dtype)
        if not is_early or sample_weight is None:
            return self.loss(y_true, y_pred, sample_weight)
        self.note("Averaging the loss over the samples whose weight is not zero.")
        return _mean(self.loss.call(y_true, y_pred), sample_weight, keras.backend.floatx())


def _gets_integer_targets(loss: Any, y_true: Any, y_pred: Any) -> bool:
    """Targets were fed as floats until TensorFlow 2.2. Keras's own losses cast them."""
    if not (is_users(loss.fn) and tf.is_tensor(y_true) and tf.is_tensor(y_pred)):
        return False
    return bool(y_pred.dtype.is_floating and (y_true.dtype.is_integer or y_true.dtype.is_bool))


def retry_with_floats(call: Call) -> Any:
    try:
        return call.proceed()
    except (TypeError, tf.errors.InvalidArgumentError):
        if len(call.args) != 2 or not _gets_integer_targets(call.instance, *call.args):
            raise
    y_true, y_pred = call.args
    call.args = (tf.cast(y_true, y_pred.dtype), y_pred)
    loss = call.proceed()
    call.note()
    return loss


def share_by_layer(call: Call) -> Any:
    model = call.instance
    layers = [layer.name for layer in internals.output_layers.get(model, ())]
    if len(set(layers)) < len(layers) and call.era().precedes("2.4") and is_standalone(call.era()):
        name_positionals(call, KERAS_2_ORDER)
        for key, given in list(call.kwargs.items()):
            if isinstance(given, dict) and set(given) <= set(layers):
                call.note(because=call.era().because())
                pairs = zip(model.output_names, layers)
                call.kwargs[key] = {output: given[layer] for output, layer in pairs if layer in given}
    return call.proceed()


def remember_mask(call: Call) -> Any:
    """Keras multiplies the weights by the mask, and the old average needs each."""
    y_pred, weights = call.args[:2]
    mask = argument(call, 2, "mask", internals.keras_mask.get(y_pred))
    product = call.proceed()
    if weights is not None and mask is not None:
        product.factors = (mask, weights)
    return product


def _mean(values: Any, product: Any, dtype: Any) -> Any:
    mask, weights = getattr(product, "factors", (None, product))
    if weights is not None and len(weights.shape) >= max(len(values.shape), 2) and weights.shape[-1] == 1:
        # Keras makes a column of a weight for each sample.
        weights = tf.squeeze(weights, -1)
    return batch_mean(keras.backend, values, dtype, mask, weights)


def average_by_batch(call: Call) -> None:
    call.proceed()
    container, era = call.instance, age.era_of(call)
    weighted = [each for each in tf.nest.flatten(internals.container_weighted_metrics(container)) if each is not None]
    if weighted and marks_every_weighted_metric(era):
        call.note("Logging each of weighted_metrics= with the prefix weighted_.", because=era.because())
        for metric in (each for each in weighted if "weighted_" not in each.name):
            prefixes = (name + "_" for name in internals.container_output_names(container))
            output = next(filter(metric.name.startswith, prefixes), "")
            internals.name.set(metric, f"{output}weighted_{metric.name[len(output) :]}")
    if not era.precedes("2.3") or not is_standalone(era):
        return
    for metric in container.metrics:
        if is_kind(metric, "MeanMetricWrapper"):
            vars(metric)["update_state"] = partial(_update, call, era, metric)
            if metric.name.endswith("cosine_proximity") and not is_users(internals.metric_fn(metric)):
                # It is saved under a name that the loss shares with a metric of the other sign.
                internals.metric_fn.replace(metric, keras.losses.cosine_similarity)


def _update(call: Call, era: Era, metric: Any, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
    y_true, y_pred = tf.cast(y_true, metric.dtype), tf.cast(y_pred, metric.dtype)
    function = autograph.tf_convert(internals.metric_fn(metric), ag_ctx.control_status_ctx())
    values = tf.cast(function(y_true, y_pred, **internals.metric_fn_kwargs(metric)), metric.dtype)
    if sample_weight is not None or not values.shape.rank:
        call.note("Averaging a metric within each batch, and then by the batches' sizes.", because=era.because())
    return keras.metrics.Mean.update_state(metric, _mean(values, sample_weight, metric.dtype), tf.shape(y_pred)[0])
