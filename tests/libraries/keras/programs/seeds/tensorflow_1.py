# stack: today
# reference: tf115
# fails: has no attribute 'set_random_seed'
"""tf.keras 1.15 with `seed=` and NumPy's seed, and a graph whose operations are seeded by their positions."""
# compat-shims: tensorflow<2 keras<2.3

import numpy as np
import tensorflow as tf

layers, initializers = tf.keras.layers, tf.keras.initializers


def data(*shape):
    return np.sin(np.arange(np.prod(shape))).reshape(shape).astype("float32")


def keras_model():
    np.random.seed(3)
    tf.set_random_seed(3)
    seeded = {"kernel_initializer": initializers.he_normal(seed=1), "recurrent_initializer": initializers.Orthogonal(seed=2)}
    model = tf.keras.Sequential([layers.LSTM(3, dropout=0.3, input_shape=(4, 3), **seeded)])
    model.add(layers.Dropout(0.3, seed=2))
    model.add(layers.GaussianNoise(0.2))
    model.add(layers.Dense(2, kernel_initializer=initializers.glorot_uniform(seed=3)))
    model.compile(tf.keras.optimizers.SGD(lr=0.1), "mse")
    return [*model.fit(data(10, 4, 3), data(10, 2), batch_size=4, epochs=2, verbose=0).history["loss"], np.random.rand()]


def graph():
    with tf.Graph().as_default():
        tf.set_random_seed(1)
        keep, training = tf.placeholder_with_default(0.7, ()), tf.placeholder_with_default(True, ())
        images = tf.placeholder_with_default(tf.random_uniform([2, 4, 4, 2]), [None, 4, 4, 2])
        hidden = tf.layers.flatten(tf.layers.conv2d(images + tf.random_uniform([2], 0, 2), 2, 3))
        hidden = tf.nn.dropout(tf.layers.dense(tf.split(hidden, 2, 1)[0], 8), keep)
        hidden = tf.layers.dropout(tf.nn.dropout(hidden, 0.8), 0.2, training=training)
        outputs = tf.layers.dense(hidden, 2)
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            return np.ravel([session.run(outputs) for _ in range(2)])


for check, expected in [
    (keras_model, [0.56101, 0.62786, 0.21558]),
    (graph, [-0.81728, 1.49052, 0.21776, 3.39181, 1.62104, 0.48329, 0.6208, 1.04147]),
]:
    found = check()
    np.testing.assert_allclose(found, expected, atol=3e-5, err_msg=check.__name__)
