"""An old standalone Keras beside dependencies that moved on."""
