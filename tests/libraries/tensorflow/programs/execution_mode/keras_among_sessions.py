# stack: today tf215
# reference: tf115
# fails: has no attribute 'Session'
"""A Keras program stays eager through the sessions, graphs and summary writers that such programs had around them."""
import glob

import numpy as np
import tensorflow as tf
from tensorflow import keras

sess = tf.Session(config=tf.ConfigProto(allow_soft_placement=True))
graph = tf.get_default_graph()


class Mean(keras.layers.Layer):
    def call(self, x):
        _, width = tf.convert_to_tensor(x).shape
        return tf.reduce_sum(x, reduction_indices=1, keep_dims=True) / width.value


inputs = keras.Input((2,))
model = keras.Model(inputs, keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros")(Mean()(inputs)))
model.compile(keras.optimizers.SGD(0.25), "mse")
sess.run(tf.global_variables_initializer())
model.fit(np.array([[1.0, 3.0]]), np.array([2.0]), verbose=0)

with graph.as_default():
    np.testing.assert_allclose(model.predict(np.array([[1.0, 1.0]]), verbose=0), [[2.0]])
np.testing.assert_allclose(sess.run({"log": tf.log(tf.constant(np.e))})["log"], 1, rtol=1e-6)

with tf.Graph().as_default(), tf.Session() as own:
    x = tf.placeholder(tf.float32)
    assert own.run(x * 2, {x: 4}) == 8

writer = tf.summary.FileWriter("logs")
writer.add_summary(tf.Summary(value=[tf.Summary.Value(tag="loss", simple_value=0.5)]), 3)
writer.close()
events = tf.train.summary_iterator(glob.glob("logs/events*")[0])
assert [(event.step, value.simple_value) for event in events for value in event.summary.value] == [(3, 0.5)]
