# stack: tf115
# reference: tf215
# fails: KeyError: 'accuracy'
"""Every name here is in TensorFlow 1.15, and only the key of the history shows that this is for TensorFlow 2."""
import numpy as np
from tensorflow import keras

model = keras.Sequential([keras.layers.Dense(1, "sigmoid", kernel_initializer="ones", input_shape=(1,))])
model.compile("sgd", "binary_crossentropy", metrics=["accuracy"])
assert model.fit(np.float32([[1], [2]]), np.float32([1, 0]), verbose=0).history["accuracy"] == [0.5]
