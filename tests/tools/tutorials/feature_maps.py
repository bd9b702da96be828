# stack: today
# reference: tf215
"""The outputs of a trained network's layers are looked at."""

import numpy as np
from tensorflow.keras import layers, models


def build():
    network = models.Sequential()
    network.add(layers.Conv2D(2, 3, activation="relu", input_shape=(6, 6, 1)))
    network.add(layers.Flatten())
    network.add(layers.Dense(2, activation="softmax"))
    return network


def show(network, image):
    viewer = models.Model(inputs=network.input, outputs=[layer.output for layer in network.layers[:2]])
    return viewer.predict(image, verbose=0)


show(build(), np.ones((1, 6, 6, 1)))
