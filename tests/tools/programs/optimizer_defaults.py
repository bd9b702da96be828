# reference: tf115
"""Keras 2.2's optimizers: their default rates, formulas, decay, clipping and order of arguments."""

import numpy as np
from keras import optimizers
from keras.layers.core import Dense
from keras.models import Sequential
from keras.optimizers import SGD, Adadelta, RMSprop


def trained(optimizer, scale=1.0):
    model = Sequential([Dense(1, kernel_initializer="zeros", input_dim=1)])
    model.compile(optimizer, "mse")
    model.fit(np.array([[1.0], [2.0]]), np.array([3.0, 1.0]) * scale, nb_epoch=4, verbose=0)
    return model.get_weights()[0].item()


def by_name():
    model = Sequential([Dense(1, kernel_initializer="zeros", input_dim=1)])
    model.compile(loss="logcosh", optimizer="adagrad")
    model.fit(np.array([[1.0], [2.0]]), np.array([3.0, 1.0]), nb_epoch=4, verbose=0)
    return model.get_weights()[0].item()


got = [
    trained(Adadelta()),
    trained(optimizers.Adamax()),
    trained(optimizers.Nadam(schedule_decay=0.5)),
    trained(RMSprop(lr=0.01, epsilon=None, decay=0.5), scale=1e-4),
    trained(SGD(0.1, 0.5, 0.25)),
    trained(SGD(decay=0.0, lr=1, clipnorm=0.1)),
    trained(optimizers.Adam(decay=1.0)),
    by_name(),
]
RECORDED = [0.00573305, 0.00799132, 0.0065404, 0.00313204, 0.836412, 0.305899, 0.00208325, 0.0277019]
np.testing.assert_allclose(got, RECORDED, rtol=2e-4)
