# stack: today-extras
# reference: tf22
# fails: AssertionError
"""A user who chose tf-keras stays on it, and has lr= and decay= honoured there."""
import os

os.environ["TF_USE_LEGACY_KERAS"] = "1"

import numpy as np
from tensorflow import keras

model = keras.Sequential([keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_shape=(1,))])
model.compile(keras.optimizers.SGD(lr=0.25), "mse")
model.train_on_batch(np.ones((1, 1)), np.full((1, 1), 4.0))
assert model.get_weights()[0].item() == 2.0

model.compile(keras.optimizers.SGD(0.25, decay=1.0), "mse")
model.fit(np.ones((1, 1)), np.full((1, 1), 4.0), epochs=2, verbose=0)
assert model.get_weights()[0].item() == 3.25
assert not type(model).__module__.startswith("keras.")
