# stack: today tf215
# reference: tf115
# fails: has no attribute 'reset_default_graph'
"""Keras layers as parts of a session's graph: they train, drop anew at each step, and restore in a second graph."""
import numpy as np
import tensorflow as tf


def build():
    tf.reset_default_graph()
    x = tf.placeholder(tf.float32, [None, 1])
    return x, tf.keras.layers.Dense(x.shape[1] * 100, use_bias=False, kernel_initializer="zeros")(x)


x, y = build()
train = tf.train.GradientDescentOptimizer(0.5).minimize(tf.nn.l2_loss(y - 4))
saver = tf.train.Saver()
dropped = tf.keras.layers.Dropout(0.5)(y, training=True)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    sess.run(train, {x: [[1]]})
    first, second = (sess.run(dropped, {x: [[1]]}) for _ in range(2))
    assert set(first.flat) == {0, 4} and (first != second).any()
    saver.save(sess, "./model")

x, y = build()
with tf.Session() as sess:
    tf.train.Saver().restore(sess, "./model")
    np.testing.assert_allclose(sess.run(y, {x: [[3]]}), np.full((1, 100), 6))


def sizes(shape):
    assert isinstance(shape, tf.TensorShape)
    return [size.value for size in shape.with_rank(2)]


class Scale(tf.keras.layers.Layer):
    """Only its helper shows what it takes a shape for."""

    def build(self, input_shape):
        assert isinstance(input_shape, list) and sizes(input_shape[0]) == [None, 1]
        self.gain = self.add_weight(name="gain", shape=[input_shape[1][-1]], initializer="ones")

    def call(self, inputs):
        return inputs[0] * self.gain

    def compute_output_shape(self, input_shape):
        return tf.TensorShape(sizes(input_shape[1]))


scale = Scale()
assert scale([x, y]).shape.as_list() == [None, 100]
