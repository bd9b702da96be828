# stack: tf215 today-extras
# reference: tf210
# fails: has no attribute 'get_updates'
"""With eager execution off, each optimizer trains as it did before Keras 2.11."""
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import backend as K

tf.compat.v1.disable_eager_execution()
x = np.ones((4, 1))


def line(optimizer):
    model = keras.Sequential([keras.layers.Dense(1, kernel_initializer="zeros", use_bias=False, input_shape=(1,))])
    model.compile(optimizer, "mse")
    return model


def assert_weight(model, expected):
    np.testing.assert_allclose(model.get_weights()[0].item(), expected, rtol=1e-5)


for optimizer, expected in [
    (keras.optimizers.Adam(0.1, amsgrad=True), 0.19958717),
    (keras.optimizers.RMSprop(0.1, epsilon=0.5), 0.30382383),
    (keras.optimizers.Nadam(0.1), 0.18002668),
    (keras.optimizers.SGD(0.1, momentum=0.5, clipvalue=1.0), 0.25),
    (keras.optimizers.SGD(keras.optimizers.schedules.ExponentialDecay(0.25, 1, 0.5)), 0.625),
]:
    model = line(optimizer)
    model.fit(x, x, epochs=2, verbose=0)
    assert model.optimizer is optimizer
    assert_weight(model, expected)

# The rate is read and set before the first step, and the model is saved with it.
optimizer = keras.optimizers.SGD(0.1)
model = line(optimizer)
K.set_value(optimizer.lr, 2.5 * K.get_value(optimizer.lr))
model.train_on_batch(x, x)
assert_weight(model, 0.5)
model.save("line.h5")
model = keras.models.load_model("line.h5")
model.fit(x, x, verbose=0, callbacks=[keras.callbacks.LearningRateScheduler(lambda epoch, rate: rate / 2)])
assert_weight(model, 0.625)

# An optimizer outlives the graph in which it was made.
optimizer = keras.optimizers.SGD(0.25)
K.clear_session()
model = line(optimizer)
model.train_on_batch(x, x)
assert_weight(model, 0.5)

model = line("sgd")
loss = K.mean(K.square(model.output - 1))
updates = keras.optimizers.SGD(0.25).get_updates(loss, model.trainable_weights)
K.function([model.input], [loss], updates=updates)([x])
assert_weight(model, 0.5)
