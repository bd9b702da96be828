"""The parts of `tf.contrib` that neither TensorFlow nor tf_slim has, or that should work without tf_slim."""
