"""The parts of tf.contrib that deal with sequences."""
