# stack: today
# reference: tf115
# fails: No module named 'keras.layers.core'
"""Standalone Keras 2.2: a model's `trainable` is its own, and what masks did not reach."""

import keras
import numpy as np
from keras import layers
from keras.layers.core import Dense
from numpy.testing import assert_allclose

first, second = Dense(1, input_shape=(1,)), Dense(1)
base = keras.Sequential([first, second])
model = keras.Sequential([base, Dense(1)])
model.compile("sgd", "mse")
model.fit(np.ones((1, 1)), np.ones((1, 1)), nb_epoch=1, verbose=0)
first.trainable = False
base.trainable = True
assert len(model.trainable_weights) == 4
base.trainable = False
second.trainable = True
assert len(model.trainable_weights) == 2
base.trainable = True
assert len(model.trainable_weights) == 4
first.trainable = True
assert len(model.trainable_weights) == 6
base.trainable = False
assert first.trainable
first.trainable = False
base.trainable = True
assert len(model.trainable_weights) == 4

inputs = keras.Input((2,))
norm = layers.BatchNormalization(momentum=0.5)
base = keras.Model(inputs, norm(Dense(2, kernel_initializer="ones")(inputs)))
base.trainable = False
cut_open = keras.Model(base.input, Dense(1)(base.output))
assert len(cut_open.trainable_weights) == 6
nested = keras.Sequential([base, Dense(1)])
assert (len(nested.trainable_weights), len(nested.non_trainable_weights)) == (2, 6)
for model, mean in ((nested, 0), (cut_open, 5)):
    model.compile("sgd", "mse")
    model.train_on_batch(np.arange(1.0, 5.0).reshape(2, 2), np.ones((2, 1)))
    assert_allclose(norm.get_weights()[2], [mean, mean], 1e-5)

base = keras.Sequential([layers.BatchNormalization(input_shape=(2,)), Dense(1)])
values = [np.full(shape, float(place)) for place, shape in enumerate([2, 2, (2, 1), 1, 2, 2])]
keras.Sequential([base]).set_weights(values)
assert [each.flat[0] for each in base.get_weights()] == [0, 1, 4, 5, 2, 3]

tokens, table = np.array([[1, 2, 0]]), np.array([[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]])
summing = layers.SimpleRNN(
    1, activation=None, kernel_initializer="ones", recurrent_initializer="ones", return_sequences=True
)
model = keras.Sequential([layers.Embedding(3, 2, mask_zero=True, weights=[table]), layers.Bidirectional(summing)])
assert_allclose(model.predict(tokens), [[[1, 3], [3, 2], [3, 0]]])

model = keras.Sequential([layers.Embedding(3, 2, mask_zero=True, weights=[table]), layers.Softmax()])
assert_allclose(model.predict(tokens)[0, :, 0], 1 / (1 + np.exp([-1, -2, 0])), 1e-6)

model = keras.Sequential([layers.GaussianNoise(5.0, input_shape=(4000,))])
model.compile("sgd", "mse")
assert_allclose(model.train_on_batch(np.zeros((5, 4000)), np.zeros((5, 4000))), 25, 0.1)
