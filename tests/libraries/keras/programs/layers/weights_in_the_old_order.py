# stack: today
# reference: tf23 tf215
# fails: Argument(s) not recognized: {'lr'
"""tf.keras listed the trainable weights of a layer's parts before their statistics."""

import numpy as np
from numpy.testing import assert_allclose
from tensorflow import keras
from tensorflow.keras import layers

keras.optimizers.SGD(lr=0.1)


class Block(layers.Layer):
    def __init__(self):
        super().__init__()
        self.norm = layers.BatchNormalization(epsilon=1e-7)
        self.dense = layers.Dense(1)

    def call(self, x):
        return self.dense(self.norm(x))


inputs = keras.Input((2,))
model = keras.Model(inputs, Block()(inputs))
gamma, beta, kernel, bias, mean, variance = map(
    np.array, ([2.0, 2], [1.0, 1], [[1.0], [10]], [0.5], [3.0, 3], [4.0, 4])
)
model.set_weights([gamma, beta, kernel, bias, mean, variance])
assert_allclose(model.predict(np.array([[4.0, 5]])), [[32.5]], 1e-5)
model.set_weights(model.get_weights())
assert_allclose(model.predict(np.array([[4.0, 5]])), [[32.5]], 1e-5)


class Collections(keras.Model):
    """Each layer has a width of its own, by which its weights are known."""

    def __init__(self):
        super().__init__()
        self.first = layers.BatchNormalization()
        self.denses, self.norms = [], []
        for width in (3, 4):
            self.denses.append(layers.Dense(width, use_bias=False))
            self.norms.append(layers.BatchNormalization(center=False))
        self.heads = {"b": layers.Dense(5, use_bias=False), "a": layers.Dense(6, use_bias=False)}

    def call(self, x):
        x = self.first(x)
        for dense, norm in zip(self.denses, self.norms):
            x = norm(dense(x))
        return self.heads["a"](self.heads["b"](x))


model = Collections()
model(np.ones((1, 2), "float32"))
shapes = [each.shape for each in model.get_weights()]
assert shapes == [(2,)] * 4 + [(2, 3), (3, 4), (3,), (4,), (3,), (3,), (4,), (4,), (5, 6), (4, 5)], shapes
