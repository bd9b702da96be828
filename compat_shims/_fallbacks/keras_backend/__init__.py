"""keras.backend as Keras 2 had it, on Keras 3."""
