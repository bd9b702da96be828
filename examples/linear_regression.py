"""A TensorFlow 1 program, as people wrote them in 2018."""

import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None])
slope = tf.Variable(0.0)
train = tf.train.GradientDescentOptimizer(0.1).minimize(tf.losses.mean_squared_error(3 * x, slope * x))
kept = tf.nn.dropout(tf.ones([100000]), 0.9)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(20):
        session.run(train, {x: [1.0, 2.0]})
    print("slope %.3f, dropout kept %.0f%%" % (session.run(slope), 100 * np.mean(session.run(kept) > 0)))
