# stack: today
# reference: tf22
# fails: only supports Python-style iteration in eager mode
"""Keras 3 has no graph mode, so a program that trains with it stays eager whoever asks otherwise."""
import numpy as np
import tensorflow as tf
from tensorflow.python.framework.ops import disable_eager_execution

disable_eager_execution()
tf.compat.v1.disable_v2_behavior()

model = tf.keras.Sequential([tf.keras.Input((1,)), tf.keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros")])
model.compile(tf.keras.optimizers.SGD(0.25), "mse")
model.fit(np.array([[2.0]]), np.array([2.0]), verbose=0)
np.testing.assert_allclose(model.get_weights()[0], [[2.0]])
