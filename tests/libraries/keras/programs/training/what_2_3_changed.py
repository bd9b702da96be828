# stack: today
# reference: tf115
# fails: has no attribute 'evaluate_generator'
# compat-shims: keras==2.2.4
"""What Keras 2.3 changed, in code for 2.2. The matrix's tests run it on Keras 2.3 too."""
import keras
import numpy as np
from keras import backend as K
from keras.layers import Dense, Lambda, Layer
from keras.models import Sequential
from keras.optimizers import SGD, Adam
from numpy.testing import assert_allclose

x, zeros = np.array([[1.0], [2.0], [3.0]]), np.zeros((3, 1))


def line(optimizer="sgd", **options):
    model = Sequential([Dense(1, input_shape=(1,), kernel_initializer="ones", use_bias=False)])
    model.compile(optimizer, "mse", **options)
    return model


batches = iter([(x[:2], zeros[:2]), (x[2:], zeros[2:])] * 20)
assert_allclose(line(metrics=["cosine"]).evaluate_generator(batches, 2), [14 / 3, 0], 1e-6)
assert_allclose(line(metrics=["cosine"]).evaluate(x, x, verbose=0), [0, -1], 1e-6)

# The third argument was decay, and Adam's first step is as long as its rate.
for optimizer, expected in [(SGD(0.01, 0.0, 1.0), 0.98 * 0.99), (Adam(0.1, 0.0, 0.0, None), 0.8)]:
    model = line(optimizer)
    model.fit(x[:1], zeros[:1], epochs=2, verbose=0)
    assert_allclose(model.get_weights()[0], [[expected]], 1e-5)


class Count(Layer):
    def __init__(self):
        super().__init__(name="count")
        self.stateful = True
        self.seen = K.variable(0.0)

    def reset_states(self):
        K.set_value(self.seen, 0)

    def __call__(self, y_true, y_pred):
        now = K.sum(K.ones_like(y_pred))
        before = self.seen * 1
        self.add_update(K.update_add(self.seen, now + 0 * before), inputs=[y_true, y_pred])
        return before + now


history = line(metrics=[Count()]).fit(x, zeros, batch_size=2, epochs=2, verbose=0).history
assert_allclose(history["count"], [3, 3])


class Holder(Layer):
    def build(self, shape):
        self.inner = Dense(1, kernel_initializer="ones", use_bias=False)
        self.inner.build(shape)
        self.trainable_weights.extend(self.inner.trainable_weights)

    def call(self, inputs):
        return self.inner.call(inputs)


model = Sequential([Holder(input_shape=(1,))])
model.compile(SGD(0.1), "mse")
model.train_on_batch(x[:1], zeros[:1])
assert_allclose(model.get_weights(), [[[0.8]]], 1e-6)

noisy = Sequential([Lambda(lambda inputs: inputs + K.random_normal((3, 1)), input_shape=(1,))])
assert not np.allclose(noisy.predict(x), noisy.predict(x))

capsules = np.arange(24.0).reshape(1, 2, 3, 4)
products = Sequential([Lambda(lambda each: K.batch_dot(each, each, [3, 3]), input_shape=(2, 3, 4))])
assert_allclose(products.predict(capsules), np.einsum("bhik,bhjk->bhij", capsules, capsules))

sure = Sequential([keras.layers.Activation("sigmoid", input_shape=(1,))])
sure.compile("sgd", "binary_crossentropy")
assert_allclose(sure.evaluate(100 * x, zeros, verbose=0), 15.942385, 1e-4)
