# stack: tf215 today tf210
# reference: tf115
# fails: Cannot convert a partially known TensorShape
# compat-shims: keras<2.3
"""Standalone Keras 2.2 ignored class_weight when it was given sample_weight too."""
import keras
import numpy as np

for batch_size in (3, 4):
    model = keras.Sequential([keras.layers.Dense(1, input_shape=(1,), kernel_initializer="zeros")])
    model.compile(keras.optimizers.SGD(0.0), "mse")
    weights = {"sample_weight": np.full(4, 2.0), "class_weight": {0: 1.0, 1: 5.0}}
    history = model.fit(np.ones((4, 1)), np.ones(4), batch_size, verbose=0, **weights).history
    np.testing.assert_allclose(history["loss"], [2.0], 1e-6)
