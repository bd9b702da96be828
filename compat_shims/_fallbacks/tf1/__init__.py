"""What TensorFlow 1 code needs beyond the names in tf.compat.v1."""
