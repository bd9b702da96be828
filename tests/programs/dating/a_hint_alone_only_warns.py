# stack: today
# reference: none
# fails: AssertionError
"""Keras 3 still accepts LeakyReLU(alpha=), so the program may be of either age. It keeps its numbers, and is told once."""
import logging

import numpy as np
from tensorflow import keras

logged = []
handler = logging.Handler()
handler.emit = lambda record: logged.append(record.getMessage())
logging.getLogger("compat_shims").addHandler(handler)
logging.basicConfig()

layers = [keras.layers.LeakyReLU(alpha=0.5), keras.layers.Dense(1, "hard_sigmoid", kernel_initializer="ones")]
keras.layers.ConvLSTM2D(1, 1), keras.layers.Masking()
np.testing.assert_allclose(keras.Sequential(layers).predict(np.ones((1, 1)), verbose=0), [[2 / 3]], rtol=1e-6)
assert len(logged) == 1 and "passes alpha=" in logged[0] and "`# compat-shims: keras<3.0`" in logged[0], logged
