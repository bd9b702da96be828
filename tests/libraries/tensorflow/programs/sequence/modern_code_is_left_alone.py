# stack: today
# reference: none
# fails: never
"""Asking whether the old layers exist still gets a no, and Keras's cells are not wrapped."""
import types

import keras
import tensorflow as tf

assert not hasattr(tf, "layers")
assert not hasattr(tf.nn, "rnn_cell")
assert not hasattr(tf.compat.v1.layers, "dense")
assert getattr(tf.compat.v1.nn.rnn_cell, "LSTMCell", None) is None
assert type(vars(keras.layers.LSTMCell)["get_initial_state"]) is types.FunctionType
assert keras.layers.RNN(keras.layers.GRUCell(2))(tf.ones([1, 3, 4])).shape == (1, 2)
assert float(keras.regularizers.L2(0.5)(tf.Variable([2.0]))) == 2
