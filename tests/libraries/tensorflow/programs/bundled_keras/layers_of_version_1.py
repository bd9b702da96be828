# stack: tf22 tf23
# reference: tf115
# fails: has no attribute 'set_random_seed'
"""tf.keras 1 code keeps its gates and its frozen statistics on the Keras that TensorFlow 2.0 to 2.5 bundled."""
import numpy as np
import tensorflow as tf
from tensorflow.keras.layers import GRU

tf.set_random_seed(0)
ONES = dict(kernel_initializer="ones", recurrent_initializer="ones", input_shape=(2, 1))
steps = np.array([[[1.0], [-0.5]]], "float32")
got = [tf.keras.Sequential([cls(1, **ONES)]).predict(steps).item() for cls in (tf.keras.layers.LSTM, GRU)]

frozen = tf.keras.Sequential([tf.keras.layers.BatchNormalization(trainable=False, input_shape=(1,))])
frozen.add(tf.keras.layers.Dense(1, kernel_initializer="ones"))
frozen.compile("sgd", "mse")
got.append(frozen.train_on_batch(np.array([[1.0], [5.0]]), np.zeros((2, 1))))
np.testing.assert_allclose(got, [0.128939, -0.107906, 0.99975], atol=1e-5)
