# stack: today
# reference: tf215
"""A TextVectorization layer makes a model that takes strings."""

import numpy as np
import tensorflow as tf

texts = ["a good film", "a bad film"]
vectorize = tf.keras.layers.TextVectorization(output_sequence_length=3)
vectorize.adapt(texts)
model = tf.keras.Sequential(
    [vectorize, tf.keras.layers.Embedding(8, 2), tf.keras.layers.GlobalAveragePooling1D(), tf.keras.layers.Dense(1)]
)
model.compile("adam", tf.keras.losses.BinaryCrossentropy(from_logits=True))
model.fit(np.array(texts), np.array([1, 0]), verbose=0)
print(model.predict(["a good film"], verbose=0))
