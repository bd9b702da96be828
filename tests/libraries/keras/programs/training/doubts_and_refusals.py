# stack: today
# reference: none
# fails: has no attribute 'fit_generator'
"""Old code that may fall on either side of a change is told so, and what cannot be honoured is refused."""

import logging

import keras
import numpy as np
import pytest

logged = []
handler = logging.Handler()
handler.emit = lambda record: logged.append(record.getMessage())
logging.getLogger("compat_shims").addHandler(handler)
logging.basicConfig()


def assert_doubted(subject):
    assert any(subject in message and "either side" in message for message in logged), logged


x = np.ones((2, 1), "float32")
model = keras.Sequential([keras.layers.Dense(2, kernel_initializer="zeros", input_dim=1)])
model.compile("sgd", "mse")
model.fit_generator(iter([(x, x)]), 1, verbose=0)
assert not any("either side" in message for message in logged), logged

model.evaluate(x, x, sample_weight=np.array([1.0, 0.0]), verbose=0)
assert_doubted("zero sample weights")
assert keras.optimizers.Adadelta().learning_rate.numpy() == np.float32(0.001)
assert_doubted("Adadelta's default of learning_rate=1.0")
keras.optimizers.RMSprop()
assert_doubted("formula of RMSprop")
assert keras.optimizers.SGD(clipnorm=1.0).clipnorm == 1.0
assert_doubted("clipnorm=")
model.compile("sgd", "binary_crossentropy", metrics=["accuracy"])
assert_doubted("'accuracy' under a binary cross-entropy")
model.fit(x, np.ones((2, 2)), class_weight=np.array([1.0, 2.0]), verbose=0)
assert any("class_weight is not a dict" in message for message in logged)

with pytest.raises(TypeError, match="cannot honour target_tensors="):
    model.compile("sgd", "mse", target_tensors=[x])
with pytest.raises(TypeError, match="cannot honour load_weights_on_restart="):
    keras.callbacks.ModelCheckpoint("model.h5", load_weights_on_restart=True)
with pytest.raises(TypeError, match="no_such_option"):
    model.fit(x, x, no_such_option=1)


with pytest.raises(RuntimeError, match="computed once, beforehand"):
    keras.backend.function(model.inputs, model.outputs, updates=[(model.weights[1], keras.backend.constant([1, 1]))])


class TwoNorms(keras.layers.Layer):
    def __init__(self):
        super().__init__()
        self.first, self.second = keras.layers.BatchNormalization(), keras.layers.BatchNormalization()

    def call(self, x):
        return self.second(self.first(x))


norms = TwoNorms()
norms(x)
# The shapes fit either order. Keras 2's had both layers' gamma and beta before any statistics.
norms.set_weights([np.full(1, float(place)) for place in range(8)])
assert norms.second.gamma.numpy() == 2 and norms.first.moving_mean.numpy() == 4


def penalized(add):
    features, layer = keras.Input((1,)), keras.layers.Dense(1, use_bias=False, kernel_initializer="ones")
    model = keras.Model(features, layer(features))
    add(model, keras.backend.mean(keras.backend.square(model.output - features)), layer.kernel)
    model.compile(keras.optimizers.SGD(0.1))
    model.fit(x, verbose=0)
    return layer.kernel.numpy().item()


def penalty(kernel):
    return 0.5 * keras.backend.sum(keras.backend.square(kernel))


trained = penalized(lambda model, error, kernel: (model.add_loss(2 * error), model.add_loss(lambda: penalty(kernel))))
assert trained == pytest.approx(0.9) and not any("training ignores it" in message for message in logged), logged
assert penalized(lambda model, error, kernel: model.add_loss(error + penalty(kernel))) == pytest.approx(0.9)

# A doubt that arises inside Keras names the program's line.
keras.layers.LSTM(1)
doubts = [message for message in logged if "either side" in message]
assert all(message.startswith("compat_shims: doubts_and_refusals.py:") for message in doubts), doubts
