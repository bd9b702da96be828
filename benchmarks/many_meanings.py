# reference: tf115
# stack: today
# compat-shims: keras<2.3
"""A Keras 2.2 program that depends on many changed meanings. Its first run stores what later ones assert."""

import os
import sys

import numpy as np
from keras import layers, optimizers, regularizers
from keras.layers import Dense
from keras.models import Sequential

stream = np.random.RandomState(0)
rows, images, series = stream.randn(4, 2), stream.randn(2, 2, 2, 1), stream.randn(4, 3, 2)
words, ones = np.array([[1, 1, 0], [2, 0, 0], [1, 2, 2], [3, 1, 0]]), np.ones((4, 1))


def made(*parts, optimizer="sgd", loss="mse"):
    model = Sequential(list(parts))
    model.set_weights([stream.uniform(0.1, 1, each.shape) for each in model.get_weights()])
    model.compile(optimizer, loss)
    return model


def check(model, result):
    line = sys._getframe(1).f_lineno
    found, file = np.concatenate([np.ravel(each) for each in [result, *model.get_weights()]]), f"line_{line}.npy"
    if not os.path.exists(file):
        np.save(file, found)
    assert np.allclose(found, np.load(file), rtol=1e-4, atol=1e-6), f"other numbers in line {line}"


model = made(layers.UpSampling2D(interpolation="bilinear", input_shape=(2, 2, 1)))
check(model, model.predict_on_batch(images))
model = made(Dense(2, activation="hard_sigmoid", input_dim=2))
check(model, model.predict_on_batch(rows))
model = made(layers.GRU(2, unroll=True, input_shape=(3, 2)))
check(model, model.predict_on_batch(series))
model = made(Dense(1, input_dim=2, activity_regularizer=regularizers.l2(0.1)))
check(model, model.test_on_batch(rows, ones))
model = made(Dense(3, activation="softmax", input_dim=2), loss="categorical_crossentropy")
check(model, model.test_on_batch(500 * rows, np.eye(3)[[0, 1, 2, 0]]))
model = made(layers.Embedding(4, 2, mask_zero=True, input_length=3), layers.TimeDistributed(Dense(2)))
check(model, model.test_on_batch(words, series))
model = made(layers.BatchNormalization(input_shape=(2,)), Dense(1))
check(model, model.train_on_batch(rows, ones))
model = made(Dense(1, input_dim=2), optimizer=optimizers.Adagrad())
check(model, model.train_on_batch(rows, ones))
model = made(Dense(1, input_dim=2), optimizer=optimizers.Adadelta())
check(model, model.train_on_batch(rows, ones))
model = made(Dense(1, input_dim=2), optimizer=optimizers.Adamax())
check(model, model.train_on_batch(rows, ones))
model = made(Dense(1, input_dim=2), optimizer=optimizers.Nadam())
check(model, model.train_on_batch(rows, ones))
model = made(layers.Embedding(4, 1, input_length=3), layers.Flatten(), Dense(1), optimizer="rmsprop")
check(model, model.train_on_batch(words, ones))
model = made(Dense(1, input_dim=2), optimizer=optimizers.Adam(lr=0.1, clipnorm=0.1, epsilon=0.1))
check(model, model.train_on_batch(rows, ones))
