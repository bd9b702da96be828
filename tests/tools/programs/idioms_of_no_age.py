# reference: tf23
"""Nothing here is missing from Keras 3, and it refuses nearly every statement."""

import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

x = np.arange(12, dtype="float32").reshape(6, 2) / 10
y = x[:, :1] ** 2


def dense(units, start, **options):
    return layers.Dense(units, kernel_initializer=keras.initializers.Constant(start), **options)


class Block(layers.Layer):
    def build(self, input_shape):
        self.width = input_shape.as_list()[-1]

    def call(self, x, training, shift):
        return x * (self.width if training else 1) + shift


class Stack(layers.Layer):
    def __init__(self):
        super().__init__()
        self.blocks = [Block(), Block()]

    def call(self, x, is_training):
        for block in self.blocks:
            x = block(x, is_training, x)
        return x


class Warming(keras.optimizers.schedules.LearningRateSchedule):
    def __call__(self, step):
        """The rate falls with the root of the step."""
        falling = tf.math.rsqrt(step + 1)
        return 0.1 * falling * (1 + step * 0.5)


class Losses(keras.callbacks.Callback):
    def __init__(self, model):
        super().__init__()
        self.model = model
        self.seen = []

    def on_train_batch_end(self, batch, results):
        self.seen.append(results["loss"])


def batches():
    while True:
        yield [x, x * 2], [y, y * 2]


def miss(truth, prediction):
    return tf.reduce_mean(tf.abs(truth - prediction))


got = [Stack()(tf.ones((1, 2)), True).numpy().sum()]

left, right = keras.Input(shape=(2)), keras.Input(2)
pair = keras.Model([left, right], [dense(1, 0.5)(left), dense(1, 0.25)(right)])
pair.compile(keras.optimizers.SGD(Warming()), "mse", metrics=["mae", "mse"])
recorder = Losses(pair)
pair.fit(batches(), steps_per_epoch=5 / 2, callbacks=[recorder], verbose=0)
results = pair.evaluate([x, x], [y, y], return_dict=True, verbose=0)
got += [len(recorder.seen), *sorted(value for name, value in results.items() if name.endswith(("mae", "mse")))]

line = keras.Sequential([keras.Input((1,)), layers.Dense(4 / 4, kernel_initializer="ones", kernel_regularizer="l1_l2")])
line.compile("sgd", keras.losses.MeanSquaredError(reduction="auto"), metrics=[miss])
stopping = keras.callbacks.EarlyStopping(monitor="val_miss")
slowing = keras.callbacks.LearningRateScheduler(lambda epoch, rate: rate * tf.math.exp(-0.5))
history = line.fit(
    [[1.0], [2.0]], [3.0, 5.0], validation_data=([[1.0]], [1.0]), epochs=5, callbacks=[stopping, slowing], verbose=0
)
got += [len(history.history["loss"]), line.predict([[2.0]], verbose=0).item()]

start = keras.Input((2,))
code = dense(1, 0.5)(start)
coder = keras.Model(start, dense(2, 0.25)(code))
coder.add_loss(tf.reduce_mean(tf.square(coder.output - start)) + 0.1 * tf.reduce_sum(tf.abs(code)))
coder.compile("sgd")
got += [coder.fit(x, epochs=3, verbose=0).history["loss"][-1], coder.predict(x, verbose=0).sum()]

np.testing.assert_allclose(got, [18.0, 3.0, 0.013721, 0.020203, 0.106923, 0.121293, 2.0, 2.20083, 0.553302, 1.803555], rtol=1e-4)
