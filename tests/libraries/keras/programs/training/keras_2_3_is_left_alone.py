# stack: tf115
# reference: tf115
# needs: keras==2.3.1
# fails: never
"""Code for Keras 2.3 keeps what that release changed."""
import keras
import numpy as np
from numpy.testing import assert_allclose

assert keras.layers.LSTM(1).recurrent_activation.__name__ == "sigmoid"
assert keras.optimizers.SGD(0.1, 0.9, True).nesterov and keras.optimizers.Adam(0.1, 0.9, 0.99, True).amsgrad

x, zeros = np.array([[1.0], [3.0]]), np.zeros((2, 1))
model = keras.Sequential([keras.layers.Dense(1, input_shape=(1,), kernel_initializer="ones", use_bias=False)])
model.compile(keras.optimizers.SGD(learning_rate=0.0), "mse", metrics=["mae"], weighted_metrics=["hinge"])
history = model.fit(x, zeros, sample_weight=np.array([0.0, 1.0]), verbose=0).history
assert_allclose([history["loss"], history["mae"], history["hinge"]], [[4.5], [2], [4]])
