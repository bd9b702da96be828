# stack: today
# reference: today
# fails: never
"""A TensorFlow 2 script that still carries an unused TensorFlow 1 function stays eager, with today's meanings."""
import numpy as np
import tensorflow as tf


def forgotten(value):
    x = tf.placeholder(tf.float32)
    with tf.Session() as sess:
        return sess.run(tf.log(x), {x: value})


np.testing.assert_allclose(tf.nn.dropout(tf.ones(1000), 0.8).numpy().max(), 5, rtol=1e-5)
assert type(tf.ones(3).shape[0]) is int
