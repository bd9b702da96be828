# stack: tf115 tf113
# reference: tf115
# fails: never
"""A TensorFlow 1 program that asks about TensorFlow 2's names keeps graph mode and its own meanings."""
import numpy as np
import tensorflow as tf

assert not hasattr(tf.random, "set_seed") and not hasattr(tf.data, "AUTOTUNE")
assert not hasattr(tf.data.Dataset.range(1), "cardinality")
try:
    from tensorflow.keras.layers import Rescaling
except ImportError:
    Rescaling = None
assert Rescaling is None


def never_called():
    tf.random.set_seed(0)


assert not tf.executing_eagerly()
with tf.Session() as session:
    assert np.mean(session.run(tf.nn.dropout(tf.ones([4000]), 0.9)) > 0) > 0.85
    assert session.run(tf.where([True, False], tf.ones([2, 2]), tf.zeros([2, 2]))).tolist() == [[1, 1], [0, 0]]

model = tf.keras.Sequential([tf.keras.layers.Dense(1, input_shape=(1,), kernel_initializer="ones")])
model.compile(tf.keras.optimizers.SGD(lr=0.1), "mse", metrics=["accuracy"])
assert model.fit(np.ones((1, 1)), np.ones((1, 1)), verbose=0).history == {"loss": [0], "acc": [1]}
