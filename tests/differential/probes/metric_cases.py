"""Each metric, updated directly and compiled."""

from functools import partial

import loss_cases
import numpy as np
import tensorflow as tf
from home import keras
from measuring import BATCH, constant, digest, digest_together, evaluated, reloaded, uncounted
from predictions import CLASSES, ROW_WEIGHTS, STEP_WEIGHTS, Echo, pair
from public_names import Fresh

REQUIRED = {
    "num_classes": CLASSES,
    "normalizer": (np.arange(BATCH * CLASSES).reshape(BATCH, CLASSES) / 4).tolist(),
    "fn": Fresh(lambda: keras.losses.mean_absolute_error),
    "target_class_ids": [0, 1],
    **dict.fromkeys(("recall", "precision", "sensitivity", "specificity"), 0.6),
}
CHOICES = {
    **loss_cases.CHOICES,
    "thresholds": [[0.3, 0.6]],
    "num_thresholds": [5],
    "curve": ["PR"],
    "summation_method": ["minoring", "majoring"],
    "label_weights": [[1.0, 2.0, 0.5, 0.0]],
    "top_k": [2],
    "class_id": [1],
    "average": ["micro", "macro", "weighted"],
    "beta": [2.0],
    "class_aggregation": [None, "variance_weighted_average"],
    "num_regressors": [1],
    "dtype": ["float64"],
}
_OF_VALUES = ("Mean", "Sum", "MeanTensor")


def cases(thing):
    is_function = loss_cases.is_function(thing)
    if not is_function and ("dtype" not in thing.parameters or thing.kind in ("Metric", "PyMetric")):
        return
    direct = loss_cases.called if is_function else _updated
    yield "default", partial(direct, thing, {})
    if is_function:
        yield "by name", partial(_compiled, thing, lambda: thing.last, is_saved=not thing.is_alias)
    if thing.is_alias:
        return
    make = thing.get if is_function else partial(thing.by_keyword, thing.taken(REQUIRED))
    if thing.kind not in _OF_VALUES:
        if not is_function:
            yield "compiled", partial(_compiled, thing, make, is_saved=True)
        yield "weighted", partial(_compiled, thing, make, weights=ROW_WEIGHTS)
        yield "masked", partial(_compiled, thing, make, is_masked=True)
        yield "masked,weighted", partial(_compiled, thing, make, weights=STEP_WEIGHTS, is_masked=True)
    for variant, arguments in thing.variants(CHOICES):
        yield variant, partial(direct, thing, arguments)


def _update(thing, metric, weights=None, **data):
    tensors = [constant(each) for each in pair(thing.kind, **data)][thing.kind in _OF_VALUES :]
    update = metric.update_state(*tensors, sample_weight=None if weights is None else constant(weights))
    if not tf.executing_eagerly():
        keras.backend.get_session().run(update)
    return evaluated(metric.result())


def _updated(thing, given):
    arguments = {**thing.taken(REQUIRED), **given}

    def result(*weights, **data):
        return digest(_update(thing, thing.by_keyword(arguments), *weights, **data))

    if given:
        yield "positional", lambda: thing.misread_by_position(arguments)
    if {"name", "dtype"} & set(given):
        return
    metric = thing.by_keyword(arguments)
    yield "value", lambda: digest(np.array([_update(thing, metric, phase=phase) for phase in (0, 1)]))
    if given:
        return
    yield "state", lambda: digest_together(metric.get_weights())
    yield "names", lambda: " ".join([uncounted(each.name) for each in [metric, *metric.weights]])
    yield "reset", lambda: (metric.reset_states(), digest(_update(thing, metric, phase=2)))[1]
    yield "weighted", lambda: result(ROW_WEIGHTS)
    yield "weighted by column", lambda: result(ROW_WEIGHTS[:, None])
    yield "steps", lambda: result(has_steps=True)
    yield "weighted steps", lambda: result(STEP_WEIGHTS, has_steps=True)
    yield "weighted rows of steps", lambda: result(ROW_WEIGHTS, has_steps=True)
    yield "edges", lambda: result(at_edges=True)


def _no_loss(y_true, y_pred):
    return tf.reduce_sum(0 * y_pred, -1)


def _compiled(thing, make, weights=None, is_masked=False, is_saved=False):
    targets, predictions = pair(thing.kind, has_steps=is_masked)
    echo = Echo(predictions, is_masked)
    echo.compile(weights, loss=_no_loss, **{"metrics" if weights is None else "weighted_metrics": [make()]})

    def result(model):
        return digest(model.test_on_batch(echo.arrays, targets, sample_weight=weights)[1])

    yield "value", lambda: result(echo.model)
    if not is_masked:
        yield "key", lambda: uncounted(echo.model.metrics_names[1])
    if is_saved:
        yield "reloaded", lambda: result(reloaded(echo.model, _no_loss=_no_loss))
