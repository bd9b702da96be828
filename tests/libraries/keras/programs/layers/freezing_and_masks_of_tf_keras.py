# stack: today
# reference: tf22 tf23
# fails: Argument(s) not recognized: {'lr'
"""tf.keras 2.3: a frozen model hides its layers' weights, and batch statistics include masked steps."""

import numpy as np
from numpy.testing import assert_allclose
from tensorflow import keras
from tensorflow.keras import layers

optimizer = keras.optimizers.SGD(lr=0.1)
inner, outer = (layers.Dense(1, kernel_initializer="ones", use_bias=False, input_shape=(1,)) for _ in range(2))
base = keras.Sequential([inner])
model = keras.Sequential([base, outer])
base.trainable = False
inner.trainable = True
model.compile(optimizer, "mse")
model.train_on_batch(np.ones((1, 1)), np.zeros((1, 1)))
assert_allclose([inner.get_weights()[0], outer.get_weights()[0]], [[[1.0]], [[0.8]]], 1e-6)
inner.trainable = False
base.trainable = True
assert inner.trainable and len(model.trainable_weights) == 2
inner.trainable = False
model.trainable = True
assert len(model.trainable_weights) == 2

inputs = keras.Input((1,))
base = keras.Model(inputs, layers.Dense(1)(layers.Dense(1)(inputs)))
base.trainable = False
base.layers[-1].trainable = True
cut_open = keras.Model(base.input, layers.Dense(1)(base.output))
nested = keras.Sequential([base, layers.Dense(1)])
assert (len(cut_open.trainable_variables), len(nested.trainable_variables), len(nested.non_trainable_weights)) == (
    4,
    2,
    4,
)
assert len(keras.Model.from_config(cut_open.get_config()).trainable_weights) == 4

table = np.array([[0.0], [3.0], [6.0]])
model = keras.Sequential(
    [layers.Embedding(3, 1, mask_zero=True, weights=[table]), layers.BatchNormalization(epsilon=1e-6)]
)
assert_allclose(model(np.array([[1, 2, 0]]), training=True)[0, :2, 0], [0, 1.5**0.5], 1e-5, 1e-6)
