"""Inputs that are the same on every stack, short digests of results, and the layers that make things visible."""

import re

import numpy as np
import tensorflow as tf
from home import keras

BATCH = 3


def pattern(shape, phase=0):
    """Irregular values between -1 and 1."""
    steps = np.arange(int(np.prod(shape))) + 1.0
    return np.sin(steps * steps * 0.37 + steps * 1.3 + phase * 2.1).reshape(shape).astype("float32")


def with_gaps(values, shift=0):
    """Zeros, which Masking masks, at the end of the first sample and inside the second."""
    values = values.copy()
    values[0, -1 - shift :] = values[1, 1 - shift] = 0
    return values


def listed(value):
    return list(value) if isinstance(value, (list, tuple)) else [value]


def single(values):
    return values[0] if len(values) == 1 else values


def constant(value):
    return tf.constant(value)


def evaluated(value):
    if isinstance(value, (np.ndarray, np.generic, int, float)):
        return np.asarray(value)
    return np.asarray(value.numpy() if tf.executing_eagerly() else keras.backend.get_session().run(value))


def _short(numbers):
    return [float(f"{number:.5g}") if np.isfinite(number) else str(float(number)) for number in numbers]


def digest(value):
    """The shape, and then the values themselves, or else their size and two projections."""
    if isinstance(value, (list, tuple)):
        return [digest(each) for each in value]
    array = evaluated(value)
    label = "x".join(map(str, array.shape))
    if array.dtype.kind in "OSU":
        return [label, " ".join(each.decode() if isinstance(each, bytes) else each for each in array.flat)]
    label += "" if array.dtype.kind == "f" else array.dtype.kind
    flat = array.astype("float64").ravel()
    if flat.size <= 3:
        return [label, *_short(flat)]
    sums = [np.linalg.norm(flat), flat @ pattern(flat.shape, 11), flat @ pattern(flat.shape, 23)]
    return [label, *_short(np.array(sums) / flat.size**0.5)]


def digest_together(values):
    return digest(np.concatenate([np.ravel(evaluated(each)) for each in values] or [[]]))


def spread(values, with_tail=False):
    """For random values: `~` and their number, their deviation and their mean."""
    flat = evaluated(values).astype("float64").ravel()
    # The tail tells the distributions apart, and is scaled to vary as little as the mean does.
    tail = [0.25 * np.percentile(np.abs(flat - flat.mean()), 99)] if with_tail else []
    return [f"~{flat.size}", *_short(np.round([flat.std(), flat.mean(), *tail], 7))]


def uncounted(name):
    return re.sub(r"_\d+\b", "", name)


def fill(layer):
    """Through `set_weights`, so that another order shows. What starts at one, as a variance does, stays near it."""
    values = []
    for place, old in enumerate(layer.get_weights()):
        is_float = np.asarray(old).dtype.kind == "f"
        values.append(0.5 * pattern(np.shape(old), place + 1) + np.all(old == 1) if is_float else old)
    if values:
        layer.set_weights(values)


class Shift(keras.layers.Layer):
    """Adds a weight of zeros to each input value. One step of SGD at the rate 1 leaves the input's gradient there."""

    def build(self, input_shape):
        shape = (BATCH, *map(int, input_shape[1:]))
        self.shift = self.add_weight(name="shift", shape=shape, initializer="zeros")
        self.built = True

    def call(self, inputs):
        return inputs + self.shift

    def compute_output_shape(self, input_shape):
        return input_shape


class ShowMask(keras.layers.Layer):
    """The mask that reaches it, as numbers, or -1 if there is none."""

    def call(self, inputs, mask=None):
        rows = tf.shape(inputs)[0]
        return -tf.ones([rows, 1]) if mask is None else tf.reshape(tf.cast(mask, "float32"), [rows, -1])

    def compute_mask(self, inputs, mask=None):
        return None

    def compute_output_shape(self, input_shape):
        return (None, None)


class Score(keras.layers.Layer):
    """One number that depends on each value in another way, and has no mask."""

    def call(self, inputs):
        flat = tf.concat([tf.reshape(tf.cast(each, "float32"), [-1]) for each in listed(inputs)], 0)
        score = tf.reduce_sum(flat * tf.cos(1.7 * tf.cast(tf.range(tf.size(flat)), "float32")))
        # A graph may update a weight before it is read, unless every gradient waits for the score.
        return tf.fill([BATCH, 1], score * (1 + 0 * tf.stop_gradient(score)))

    def compute_mask(self, inputs, mask=None):
        return None

    def compute_output_shape(self, input_shape):
        return (None, 1)


class Replace(keras.layers.Layer):
    """Gives its first input the mask of its second."""

    def call(self, inputs):
        return inputs[0] * 1.0

    def compute_mask(self, inputs, mask=None):
        return mask[1] if mask else None

    def compute_output_shape(self, input_shape):
        return input_shape[0]


def reloaded(model, ending=".h5", **custom):
    model.save("model" + ending)
    custom.update(Shift=Shift, ShowMask=ShowMask, Score=Score, Replace=Replace)
    return keras.models.load_model("model" + ending, custom_objects=custom)
