"""What tensorflow-estimator 2.15 needs to run on a later TensorFlow."""
