"""tf.layers and tf.nn.rnn_cell."""
