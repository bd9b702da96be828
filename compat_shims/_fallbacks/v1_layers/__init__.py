"""What TensorFlow 2 no longer ships of tf.layers and tf.nn.rnn_cell, and the ways to what it does."""
