# stack: today
# reference: tf115
# fails: Argument(s) not recognized: {'lr'
"""Standalone Keras 2.2: how metrics were averaged, what a step held, and what a second compile() forgot."""

import keras
import keras.backend as K
import numpy as np
from numpy.testing import assert_allclose


def line(rate=0.0, momentum=0.0, **options):
    model = keras.Sequential([keras.layers.Dense(1, input_shape=(1,), kernel_initializer="ones", use_bias=False)])
    model.compile(keras.optimizers.SGD(lr=rate, momentum=momentum), "mse", **options)
    return model


def largest(y_true, y_pred):
    return K.max(y_pred)


x = np.array([[1.0], [2.0], [3.0], [4.0]])
zeros, labels = np.zeros((4, 1)), np.array([[0.0], [1.0], [0.0], [1.0]])

# A batch's number counts by the size of the batch.
assert_allclose(line(metrics=[largest]).evaluate(x, zeros, batch_size=3, verbose=0), [7.5, 3.25], 1e-6)

model = line(metrics=["mae"], weighted_metrics=["mae", "acc"])
weights = np.array([2.0, 0.0, 1.0, 4.0])
logs = model.fit(x, zeros, nb_epoch=1, sample_weight=weights, verbose=0).history
assert list(logs) == ["loss", "mean_absolute_error", "weighted_mean_absolute_error", "weighted_acc"], logs
assert_allclose(logs["weighted_mean_absolute_error"], [21 / 3], 1e-6)
assert line(weighted_metrics=["acc"]).metrics_names == ["loss", "weighted_acc"]

# Each sample counts alike, however many of its steps are masked.
model = keras.Sequential([keras.layers.Embedding(3, 1, mask_zero=True, weights=[x[:3]])])
model.compile("sgd", "mse", metrics=["mae"])
tokens = np.array([[1, 1, 1], [2, 0, 0]])
assert_allclose(model.evaluate(tokens, np.zeros((2, 3, 1)), batch_size=1, verbose=0), [6.5, 2.5], 1e-6)

logs = line().fit(x, labels, class_weight={0: 1.0, 1: 3.0}, validation_split=0.5, verbose=0).history
assert_allclose([logs["loss"], logs["val_loss"]], [[2.0], [18.0]], 1e-6)

# With a number of steps, every step has all of the data.
model = line(0.01)
logs = model.fit(x, zeros, steps_per_epoch=2, validation_data=(x, zeros), validation_steps=3, verbose=0).history
assert_allclose(model.get_weights()[0], [[0.85**2]], 1e-6)
assert_allclose(logs["val_loss"], [7.5 * 0.85**4], 1e-6)
assert_allclose(line().evaluate(x, zeros, steps=8, verbose=0), 7.5, 1e-6)
assert_allclose(line().predict(x, steps=2), np.concatenate([x, x]))

model = line(0.01, 0.9)
model.train_on_batch(x, zeros)
model.compile(model.optimizer, "mse")
model.train_on_batch(x, zeros)
assert_allclose(model.get_weights()[0], [[0.85**2]], 1e-6)

sizes = []


class Recorder(keras.callbacks.Callback):
    def on_batch_begin(self, batch, log):
        sizes.append(batch)


callbacks = [Recorder(), keras.callbacks.LambdaCallback(on_batch_end=lambda _, log: sizes.append(log["size"]))]
line().fit(x, zeros, batch_size=3, callbacks=callbacks, verbose=0)
assert sizes == [0, 3, 1, 1], sizes


# Beside a generator, validation arrays are cut into batches of its size, which shows in a metric of the whole batch.
class Pairs(keras.utils.Sequence):
    def __len__(self):
        return 1

    def __getitem__(self, index):
        return rising[:2], rising[:2]


rising, model = np.arange(1.0, 5).reshape(4, 1), line(metrics=[largest])
for batches in (Pairs(), (Pairs()[0] for _ in range(100))):
    history = model.fit_generator(batches, 1, validation_data=(rising, rising), verbose=0).history
    assert_allclose(history["val_largest"], [(2 + 4) / 2])
