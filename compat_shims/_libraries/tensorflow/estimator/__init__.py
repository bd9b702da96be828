"""`tf.estimator`, which TensorFlow 2.16 removed and the package tensorflow-estimator 2.15 still holds."""
