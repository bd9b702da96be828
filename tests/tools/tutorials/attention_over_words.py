# stack: today
# reference: tf215
"""A layer of the program's own pools an LSTM's steps."""

import numpy as np
import tensorflow as tf
from tensorflow.keras import backend as K


class Attention(tf.keras.layers.Layer):
    def build(self, input_shape):
        self.W = self.add_weight(name="weight", shape=(input_shape[-1], 1), initializer="normal")
        self.b = self.add_weight(name="bias", shape=(input_shape[1], 1), initializer="zeros")
        super().build(input_shape)

    def call(self, x):
        weights = K.softmax(K.tanh(K.dot(x, self.W) + self.b), axis=1)
        return K.sum(x * weights, axis=1)


model = tf.keras.Sequential()
model.add(tf.keras.layers.Embedding(10, 4, input_length=5))
model.add(tf.keras.layers.LSTM(3, return_sequences=True))
model.add(Attention())
model.add(tf.keras.layers.Dense(1, activation="sigmoid"))
model.compile("adam", "binary_crossentropy")
model.fit(np.ones((2, 5)), np.ones(2), verbose=0)
