"""The cells and functions that tf.contrib.rnn had beyond those of tf.nn."""
