"""Private modules of TensorFlow that old libraries import, and that have since moved."""
