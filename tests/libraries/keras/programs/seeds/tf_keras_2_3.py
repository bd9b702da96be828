# stack: today
# reference: tf23
# fails: Mismatched elements
"""`tf.random.set_seed` gives the weights, masks and shuffles of tf.keras 2.3, which 2.6 has too."""
# compat-shims: tensorflow>=2.3,<2.7

import numpy as np
import tensorflow as tf

layers = tf.keras.layers
tf.random.set_seed(3)
model = tf.keras.Sequential([tf.keras.Input((12,)), layers.Dense(3), layers.Dropout(0.3), layers.Dense(2)])
model.compile("sgd", "mse")
x = np.sin(np.arange(120.0)).reshape(10, 12)
found = [*model.fit(x, x[:, :2], batch_size=4, epochs=2, verbose=0).history["loss"], float(tf.random.normal(()))]
np.testing.assert_allclose(found, [0.32748, 0.30731, -1.40118], atol=3e-5)
