# stack: today
# reference: tf215
# fails: is not supported in Keras 3
"""tf.keras 2.15: epochs that read on in arrays, means over elements, and the results of each output."""

import numpy as np
import tensorflow as tf
from numpy.testing import assert_allclose
from tensorflow import keras


def line(rate):
    model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, kernel_initializer="zeros", use_bias=False)])
    model.compile(keras.optimizers.legacy.SGD(rate), "mse")
    return model


# Five rows make the batches (0, 1), (2, 3) and (4), of which each epoch takes the next two.
x, y = np.ones((10, 1), "float32"), np.arange(10, dtype="float32")
options = {"batch_size": 2, "shuffle": False, "verbose": 0}
logs = line(0.0).fit(x, y, steps_per_epoch=2, epochs=3, validation_split=0.5, **options).history
assert_allclose([logs["loss"], logs["val_loss"]], [[14 / 4, 17 / 3, 29 / 3], [51] * 3], 1e-6)

# Training ends when there has been a pass for each epoch.
model = line(0.0)
logs = model.fit(x[:5], y[:5], steps_per_epoch=5, epochs=4, class_weight=dict.fromkeys(range(5), 2.0), **options).history
assert int(model.optimizer.iterations.numpy()) == 12
assert_allclose(logs["loss"], [88 / 9, 94 / 8, 58 / 3], 1e-6)

# Each pass has an order of its own.
logs = line(0.0).fit(np.ones((101, 1)), np.arange(101.0), batch_size=50, steps_per_epoch=2, epochs=9, verbose=0).history
assert len({round(each) for each in logs["loss"]}) > 3, logs

for weights, expected in [
    (lambda shape: None, 24 / 28),
    (lambda shape: 2.0, 24 / 28),
    (lambda shape: np.ones(shape[:1]), 3 / 4),
    (lambda shape: np.ones(shape[:2]), 12 / 14),
    (np.ones, 24 / 28),
]:
    mean = keras.metrics.Mean()
    for values in (np.ones((3, 4, 2)), np.zeros((1, 2, 2))):
        mean.update_state(values, weights(values.shape))
    assert_allclose(mean.result(), expected, 1e-6)

error = keras.metrics.MeanAbsoluteError()


@tf.function(input_signature=[tf.TensorSpec((None, None, 1))])
def step(values):
    error(values, tf.zeros_like(values))


step(tf.ones((1, 3, 1)))
step(tf.zeros((1, 1, 1)))
assert_allclose(error.result(), 3 / 4)

tagger = keras.Sequential([keras.layers.Embedding(3, 1, "ones", mask_zero=True)])
tagger.compile("sgd", "mse", metrics=["mae"])
batches = [(np.array([[1, 1, 1, 0]]), np.zeros((1, 4, 1))), (np.array([[2, 0]]), np.ones((1, 2, 1)))]
assert_allclose(tagger.evaluate((each for each in batches), verbose=0)[1], 3 / 4)

tower = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, kernel_initializer="ones")], name="tower")
inputs = [keras.Input((1,)), keras.Input((1,))]
twins = keras.Model(inputs, [tower(each) for each in inputs])
twins.compile("sgd", {"tower": "mse", "tower_1": "mae"}, metrics=["mae"])
x = y[:5, None]
results = twins.evaluate([x, 2 * x], {"tower": 0 * x, "tower_1": x * 0}, batch_size=3, return_dict=True, verbose=0)
expected = {"loss": 10, "tower_loss": 6, "tower_1_loss": 4, "tower_mae": 2, "tower_1_mae": 4}
assert {name: round(value, 4) for name, value in results.items()} == expected, results


def arrays_are_shuffled_anew_for_each_epoch():
    losses = []
    model = tf.keras.Sequential([tf.keras.layers.Dense(1, kernel_initializer="zeros", input_shape=(1,))])
    model.compile(tf.keras.optimizers.SGD(0.0), "mae")
    record = tf.keras.callbacks.LambdaCallback(on_train_batch_end=lambda batch, results: losses.append(results["loss"]))
    targets = np.arange(16.0)[:, None]
    model.fit(targets, targets, batch_size=1, epochs=2, callbacks=[record], verbose=0)
    assert losses[15] == losses[31] == 7.5 and losses[:16] != losses[16:]


arrays_are_shuffled_anew_for_each_epoch()
