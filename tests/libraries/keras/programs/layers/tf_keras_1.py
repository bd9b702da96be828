# stack: today
# reference: tf115
# fails: has no attribute 'set_random_seed'
"""tf.keras 1.x: a frozen BatchNormalization trains on the batch's statistics, and keeps its moving ones as they are."""
# compat-shims: tensorflow<2 keras<2.3

import numpy as np
import tensorflow as tf
from numpy.testing import assert_allclose

tf.set_random_seed(0)
layers = tf.keras.layers
for shape in [(1,), (1, 1, 1)]:
    base = tf.keras.Sequential([layers.BatchNormalization(input_shape=shape), layers.Flatten()])
    base.trainable = False
    model = tf.keras.Sequential([base, layers.Dense(1, kernel_initializer="ones")])
    model.compile(tf.keras.optimizers.SGD(lr=0.0), "mse")
    x = np.array([10.0, 12, 14, 16]).reshape(4, *shape)
    assert_allclose(model.train_on_batch(x, np.zeros((4, 1))), 5 / 5.001, 1e-4)
    assert_allclose(base.get_weights(), [[1], [0], [0], [1]])
    assert_allclose(model.predict(x).ravel(), x.ravel() / 1.001**0.5, 1e-4)
