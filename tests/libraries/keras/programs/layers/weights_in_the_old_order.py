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
