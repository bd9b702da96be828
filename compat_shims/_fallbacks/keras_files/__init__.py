"""The model and weight files of Keras 1 and 2."""
