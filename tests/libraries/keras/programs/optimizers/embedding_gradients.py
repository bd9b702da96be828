# stack: today
# reference: tf23
# fails: Argument(s) not recognized: {'lr'
"""Repeated tokens and unused rows of an embedding, with values from TensorFlow 2.3."""
import numpy as np
import tensorflow as tf
from tensorflow.keras import optimizers

TOKENS = np.array([[0, 0, 1], [2, 2, 2], [1, 3, 1], [4, 0, 4]])
TARGETS = np.array([[1.0], [0.0], [-1.0], [2.0]])
CASES = [
    (optimizers.Adam(lr=0.1), [0.05109, -0.11983, -0.07152, 0.09085, 0.94367]),
    (optimizers.SGD(lr=0.1, momentum=0.9), [0.79573, -0.26133, 0.046, 0.19788, 1.28406]),
    (optimizers.RMSprop(lr=0.1, momentum=0.5), [0.73348, -0.13461, -0.08476, -0.28829, 1.36759]),
    (optimizers.Adadelta(lr=1.0), [-0.49502, -0.20063, 0.09716, 0.39715, 0.70285]),
    (optimizers.Adamax(lr=0.1), [-0.25532, -0.12439, 0.01802, 0.32698, 0.76192]),
    (optimizers.Nadam(lr=0.1), [-0.16276, -0.21743, -0.00516, 0.17312, 0.94373]),
    (optimizers.Ftrl(lr=0.1), [-0.41399, -0.1358, 0.01487, 0.2329, 0.60339]),
]

for optimizer, expected in CASES:
    model = tf.keras.Sequential([tf.keras.layers.Embedding(5, 1), tf.keras.layers.GlobalAveragePooling1D()])
    model.build((None, 3))
    model.set_weights([np.linspace(-0.5, 0.7, 5)[:, None]])
    model.compile(optimizer, "mse")
    model.fit(TOKENS, TARGETS, batch_size=1, epochs=2, shuffle=False, verbose=0)
    np.testing.assert_allclose(model.get_weights()[0][:, 0], expected, rtol=1e-3, atol=2e-5, err_msg=str(optimizer))
