# stack: today tf215 tf22
# reference: tf115
# fails: has no attribute 'enable_eager_execution'
"""A TensorFlow 1 program that asks for eager execution keeps it, and the old meanings too."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()

w = tf.get_variable("w", initializer=[4.0, -2.0])
optimizer = tf.train.GradientDescentOptimizer(0.5)
for row in tf.data.Dataset.from_tensor_slices([[0.0, 0.0], [2.0, 2.0]]):
    with tf.GradientTape() as tape:
        loss = tf.losses.mean_squared_error(row, w)
    optimizer.apply_gradients([(tape.gradient(loss, w), w)], tf.train.get_or_create_global_step())

np.testing.assert_allclose(w.numpy(), [2.0, 0.5])
np.testing.assert_allclose(tf.nn.dropout(tf.ones(1000), 0.8).numpy().max(), 1.25)
assert w.shape[0].value == 2 and isinstance(w, tf.Variable)
