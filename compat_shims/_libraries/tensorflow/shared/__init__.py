"""What several TensorFlow topics use."""
