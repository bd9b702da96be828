# stack: tf215
# reference: tf215
# fails: never
"""Where TensorFlow has its own Estimator, TensorFlow 2 code gets it unchanged."""
import sys

import numpy as np
import tensorflow as tf

assert not hasattr(tf, "contrib") and not hasattr(tf.estimator, "inputs")
model = tf.estimator.LinearRegressor([tf.feature_column.numeric_column("x")], optimizer=tf.keras.optimizers.legacy.SGD(0.1))
model.train(lambda: ({"x": tf.constant([1.0, 3.0])}, tf.constant([2.0, 4.0])), steps=1)
np.testing.assert_allclose(model.get_variable_value("linear/linear_model/x/weights"), [[1.4]], rtol=1e-6)
assert sys.modules[type(model).__module__].tf is tf
assert "compat_shims._libraries.tensorflow.contrib.index" not in sys.modules
