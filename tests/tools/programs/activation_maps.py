# reference: tf115
"""The gradient of a score by a hidden layer, and the outputs of every layer."""

import numpy as np
from keras.backend import function, gradients, learning_phase, mean
from keras.layers import BatchNormalization, Dense
from keras.models import Sequential

rng = np.random.RandomState(1)
x = rng.randn(3, 2)
net = Sequential()
net.add(Dense(2, activation="tanh", input_shape=(2,), name="hidden"))
net.add(BatchNormalization())
net.add(Dense(2, activation="softmax"))
net.set_weights([np.abs(rng.randn(*weight.shape)) for weight in net.get_weights()])
before = net.predict(x)

hidden = net.get_layer("hidden").output
pooled = mean(gradients(net.output[:, 1], hidden)[0], axis=0)
weights, maps = function([net.input], [pooled, hidden])([x])
every = function([net.input, learning_phase()], [layer.output for layer in net.layers])

got = [*weights, *maps[0], *every([x, 1])[1][0], *every([x, 0])[2][0]]
RECORDED = [0.01573, -0.04612, 0.99945, 0.99629, 1.37031, 1.40042, 0.63952, 0.36048]
np.testing.assert_allclose(got, RECORDED, atol=1e-4)
np.testing.assert_allclose(net.predict(x), before)
