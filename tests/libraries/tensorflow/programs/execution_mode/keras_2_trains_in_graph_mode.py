# stack: tf215
# reference: tf115
# fails: has no attribute 'placeholder'
"""Keras 2 has a training loop for graph mode, so there a model can be fitted and then fed through a placeholder."""
import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 1])
model = tf.keras.Sequential([tf.keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_shape=(1,))])
model.compile(tf.keras.optimizers.SGD(0.25), "mse")
model.fit(np.array([[2.0]]), np.array([2.0]), verbose=0)
np.testing.assert_allclose(tf.compat.v1.keras.backend.get_session().run(model(x), {x: [[3]]}), [[6]])
