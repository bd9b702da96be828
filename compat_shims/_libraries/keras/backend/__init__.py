"""keras.backend, and TensorFlow operations on Keras tensors."""
