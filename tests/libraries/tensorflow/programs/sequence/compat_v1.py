# stack: today today-extras
# reference: tf115 tf215
# fails: is not available with Keras 3
"""Code that was moved to tf.compat.v1 by its import alone: layers and cells, with Keras's objects mixed in."""
import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()
tf.layers.dense
tf.nn.rnn_cell.LSTMCell

import numpy as np
from tensorflow.compat.v1.layers import batch_normalization
from tensorflow.compat.v1.nn.rnn_cell import GRUCell

SEQUENCES = np.linspace(-1, 1, 24, dtype="float32").reshape(2, 3, 4)
ONES = {"kernel_initializer": "ones", "recurrent_initializer": "ones"}


def assert_sums(tensors, sums):
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        np.testing.assert_allclose([value.sum() for value in session.run(tf.nest.flatten(tensors))], sums, atol=1e-3)


def layers_with_a_keras_regularizer():
    options = {"kernel_initializer": tf.keras.initializers.Ones(), "kernel_regularizer": tf.keras.regularizers.l2(0.1)}
    hidden = tf.layers.dense(tf.constant(SEQUENCES), 3, tf.keras.activations.relu, **options)
    normalized = batch_normalization(tf.constant(SEQUENCES), training=tf.Variable(True, trainable=False))
    names = [variable.op.name for variable in tf.trainable_variables()]
    assert names == ["dense/kernel", "dense/bias", "batch_normalization/gamma", "batch_normalization/beta"], names
    assert_sums([hidden, tf.losses.get_regularization_loss(), normalized**2], [18.7826, 1.2, 23.9322])


def old_cells():
    cells = [tf.nn.rnn_cell.LSTMCell(2, initializer=tf.ones_initializer()), GRUCell(2)]
    _, state = tf.nn.dynamic_rnn(tf.nn.rnn_cell.MultiRNNCell(cells), tf.constant(SEQUENCES), dtype=tf.float32)
    assert isinstance(state[0], tf.nn.rnn_cell.LSTMStateTuple)
    assert_sums(state[0].h, [1.7775])


def keras_cells():
    inputs = tf.constant(SEQUENCES)
    lstm = tf.keras.layers.LSTMCell(2, recurrent_activation="sigmoid", **ONES)
    assert_sums(tf.nn.dynamic_rnn(lstm, inputs, dtype=tf.float32)[1][0], [1.7775])
    gru = tf.keras.layers.GRUCell(2, recurrent_activation="sigmoid", reset_after=False, **ONES)
    assert_sums(tf.nn.dynamic_rnn(gru, inputs, [3, 2], dtype=tf.float32), [-4.3533, -0.8740])
    simple = tf.keras.layers.SimpleRNNCell(2, **ONES)
    outputs, state = tf.nn.static_rnn(simple, tf.unstack(inputs), dtype=tf.float32)
    assert tf.is_tensor(state)
    assert_sums(outputs, [-5.1388, 0.5275])


for check in (layers_with_a_keras_regularizer, old_cells, keras_cells):
    with tf.Graph().as_default():
        check()
