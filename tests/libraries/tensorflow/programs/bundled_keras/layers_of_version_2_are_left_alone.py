# stack: tf22 tf23
# reference: tf22
# fails: never
"""TensorFlow 2 code keeps TensorFlow 2's gates."""
import tensorflow as tf

tf.random.set_seed(0)
assert tf.keras.layers.LSTM(1).recurrent_activation.__name__ == "sigmoid" and tf.keras.layers.GRU(1).reset_after
