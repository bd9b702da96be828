# reference: tf115
"""tf.contrib and tf.layers by every kind of import."""

import numpy as np
import tensorflow as tf
import tensorflow.contrib.rnn
import tensorflow.contrib.seq2seq as seq2seq
from tensorflow.contrib import crf, learn
from tensorflow.contrib.layers import l1_regularizer, layer_norm
from tensorflow.layers import dense as linear

slim = tf.contrib.slim
cells = tf.nn.rnn_cell


class Doubling(cells.RNNCell):
    state_size = output_size = 2

    def call(self, inputs, state):
        return inputs + state, 2 * state + inputs


x = tf.constant(np.sin(np.arange(12.0)).reshape(2, 3, 2), tf.float32)
start = tf.constant_initializer(np.cos(np.arange(16.0))[:4].reshape(2, 2))
with tf.variable_scope("net", initializer=tf.constant_initializer(0.3)):
    cell = cells.MultiRNNCell([Doubling(), tensorflow.contrib.rnn.LSTMBlockCell(2)])
    steps, _ = tf.nn.dynamic_rnn(cell, x, dtype=tf.float32)
    scores = linear(steps + x, 2, kernel_initializer=start, kernel_regularizer=l1_regularizer(0.5))
    scores += slim.batch_norm(layer_norm(scores), is_training=True)
    tags = tf.constant([[0, 1, 1], [1, 0, 0]])
    likelihood, _ = crf.crf_log_likelihood(scores, tags, tf.constant([3, 2]))
    loss = seq2seq.sequence_loss(scores, tags, tf.ones([2, 3]))

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    got = np.hstack(session.run([likelihood, loss, tf.losses.get_regularization_loss()]))
RECORDED = [-2.26699, -1.0448, 0.9012, 1.47322]
np.testing.assert_allclose(got, RECORDED, atol=1e-3)
