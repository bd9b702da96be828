"""Targets and predictions for losses and metrics, and a model that predicts just what it is given."""

import re

import numpy as np
from home import keras
from measuring import BATCH, Replace, Shift, pattern, with_gaps

CLASSES, STEPS = 4, 2
ROW_WEIGHTS = np.array([0.5, 0.0, 2.0], "float32")
STEP_WEIGHTS = np.array([[0.5, 1.5], [1.0, 0.0], [2.0, 0.25]], "float32")
_KINDS = {
    "sparse": "sparse",
    "onehot|categorical|kl|kullback|f1score|fbeta": "categorical",
    "^(mean)?iou|^accuracy": "labels",
    "binary|hinge|auc|positives|negatives|precision|recall|sensitivity": "binary",
    "poisson": "counts",
}


def kind_of(name):
    return next((kind for words, kind in _KINDS.items() if re.search(words, name.lower())), "real")


def pair(name, has_steps=False, phase=0, at_edges=False):
    """At the edges there are exact zeros and ones, ties, and rows that do not sum to one."""
    kind, shape = kind_of(name), (BATCH, STEPS, CLASSES) if has_steps else (BATCH, CLASSES)
    first, second = pattern(shape, phase + 3), pattern(shape, phase + 5)
    labels, shares = first.argmax(-1), np.exp(2 * second + first)
    shares /= shares.sum(-1, keepdims=True)
    targets, predictions = {
        "sparse": (labels[..., None], shares),
        "categorical": (np.eye(CLASSES)[labels], shares),
        "labels": (np.round(first + 1), np.round(second + 1)),
        "binary": (first > 0, 0.5 + 0.3 * second + 0.15 * first),
        "counts": (np.round(2 * first + 2), second + 1.5),
        "real": (2 * first, 2 * second),
    }[kind]
    if at_edges:
        predictions = np.array([[0, 1, 0, 0], [0.5, 0.5, 0.5, 0.5], [0, 0, 1, 1]])
        targets[0] = 0
    return targets.astype("float32"), predictions.astype("float32")


class Echo:
    """`activation` makes the predictions from what is given, as a model's last layer does."""

    def __init__(self, predictions, is_masked=False, activation=None):
        inputs, self.shift = keras.Input(shape=predictions.shape[1:]), Shift()
        self.arrays, outputs = predictions, self.shift(inputs)
        if activation:
            outputs = keras.layers.Activation(activation)(outputs)
        if is_masked:
            gaps = keras.Input(shape=predictions.shape[1:])
            outputs = Replace()([outputs, keras.layers.Masking()(gaps)])
            inputs, self.arrays = [inputs, gaps], [predictions, with_gaps(np.ones_like(predictions))]
        self.model = keras.Model(inputs, outputs)

    def compile(self, weights, **arguments):
        mode = {"sample_weight_mode": "temporal"} if weights is STEP_WEIGHTS else {}
        self.model.compile(keras.optimizers.SGD(1.0), **arguments, **mode)
