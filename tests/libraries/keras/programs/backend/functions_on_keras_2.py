# stack: tf215 tf210
# reference: tf115
# fails: tf.gradients is not supported when eager execution is enabled
"""K.function and K.gradients on a model's tensors, and integer targets, in a program with no sign of its age."""
import sys

import numpy as np
from keras import backend as K
from keras.layers import BatchNormalization, Dense, Dropout
from keras.models import Sequential
from numpy.testing import assert_allclose

x = np.array([[1.0, 2.0], [3.0, 6.0]])
model = Sequential([Dense(2, use_bias=False, input_shape=(2,)), Dense(1, use_bias=False)])
model.set_weights([np.eye(2), np.array([[2.0], [3.0]])])
hidden, kernel = model.layers[0].output, model.layers[1].kernel
of_hidden, of_kernel = K.gradients(K.sum(model.output), [hidden, kernel])
pooled, summed = K.function([model.input], [K.mean(of_hidden, axis=0), of_kernel])([x])
assert_allclose(pooled, [2, 3])
assert_allclose(summed, [[4], [8]])

model = Sequential([BatchNormalization(epsilon=1e-4, input_shape=(2,)), Dropout(0.0)])
run = K.function([model.input, K.learning_phase()], [model.output])
assert_allclose(run([x, 1])[0], [[-1, -1], [1, 1]], 1e-3)
assert_allclose(run([x, 0])[0], x, 1e-3)

model.compile("sgd", lambda y_true, y_pred: K.sum(y_true * y_pred, axis=-1))
assert_allclose(model.evaluate(x, np.array([[1, 0], [0, 2]]), verbose=0), 6.5, 1e-3)

if "compat_shims" in sys.modules:
    with np.testing.assert_raises_regex(ValueError, "disable_eager_execution"):
        K.function([model.input], [], updates=[(kernel, kernel * 2)])
