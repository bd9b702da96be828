# reference: tf115
"""scikit-learn's wrapper around a model with sample weights, beside imports that nothing uses."""

import keras.wrappers.scikit_learn as wrappers
import numpy as np
from keras.layers import Dense, Embedding, Flatten
from keras.models import Sequential
from keras.optimizers import sgd
from keras.utils import multi_gpu_model, to_categorical

LENGTH = 2


def build(rate):
    model = Sequential()
    model.add(Embedding(3, 1, input_length=LENGTH, embeddings_initializer="ones", trainable=False))
    model.add(Flatten())
    model.add(Dense(1, init="ones"))
    assert model.get_layer(index=1).get_output_shape_at(-1) == (None, LENGTH)
    model.compile(optimizer=sgd(lr=rate), loss="mae")
    return model


x, y = np.array([[0, 1], [1, 2], [2, 2], [0, 0]]), to_categorical([0, 1, 1, 0])[:, 0]
regressor = wrappers.KerasRegressor(build, rate=0.05, epochs=2, verbose=0)
regressor.fit(x, y, sample_weight=np.array([1.0, 0.0, 3.0, 0.0]))
RECORDED = [1.4, 1.4, 1.4, 1.4]
np.testing.assert_allclose(regressor.predict(x), RECORDED, atol=1e-4)
