# stack: today
# reference: today
# fails: never
"""A TensorFlow 2 script that still carries an unused TensorFlow 1 function stays eager, with today's meanings."""
import unittest

import numpy as np
import tensorflow as tf


def forgotten(value):
    x = tf.placeholder(tf.float32)
    with tf.Session() as sess:
        return sess.run(tf.log(x), {x: value})


class Sessions(tf.test.TestCase):
    def test_sessions_that_work_eagerly(self):
        with self.test_session():
            self.assertAllEqual(tf.where([True, False], [[1, 2], [3, 4]], 0), [[1, 0], [3, 0]])
        with self.cached_session() as sess:
            self.assertEqual(sess.run(tf.constant(1)), 1)

    def test_own_graph(self):
        with tf.Graph().as_default(), self.session() as sess:
            self.assertEqual(sess.run(tf.constant(1)), 1)
            self.assertFalse(type(tf.constant(1)) is tf.Tensor)


assert unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(Sessions)).wasSuccessful()
np.testing.assert_allclose(tf.nn.dropout(tf.ones(1000), 0.8).numpy().max(), 5, rtol=1e-5)
assert type(tf.ones(3).shape[0]) is int
