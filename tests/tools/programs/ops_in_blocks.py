# reference: tf215
"""TensorFlow's ops and the backend's between layers, in functions and loops."""

import numpy as np
import tensorflow as tf
import tensorflow.keras.backend as K
from tensorflow import keras
from tensorflow.nn import leaky_relu


def block(x, shift):
    y = keras.layers.Dense(4, kernel_initializer="identity")(x)
    return tf.roll(leaky_relu(y, alpha=0.5), shift, axis=1) + K.square(x)


def scaled(values):
    return tf.reduce_sum(values) * 2


inputs = keras.Input((4,))
x, parts = inputs, []
for shift in (1, 2):
    x = block(x, shift)
    parts.append(x)
left, right = tf.split(tf.concat(parts, 1), 2, axis=-1)
x = tf.reshape(tf.stack([left, right], axis=1), [tf.shape(inputs)[0], 8])
model = keras.Model(inputs, K.l2_normalize(x, axis=-1) - tf.reduce_mean(x, axis=1, keepdims=True))

got = model.predict(np.array([[1.0, -2.0, 0.5, 0.0]]), verbose=0).ravel()
RECORDED = [-4.79834, -4.64795, -4.86414, -4.81714, -4.81244, -3.87722, -4.77719, -4.63855]
np.testing.assert_allclose(got, RECORDED, atol=1e-4)
assert scaled(tf.ones(2)) == 4
