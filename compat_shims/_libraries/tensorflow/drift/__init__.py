"""An old TensorFlow beside dependencies that moved on."""
