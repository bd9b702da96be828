"""What newer code needs from an older TensorFlow."""
