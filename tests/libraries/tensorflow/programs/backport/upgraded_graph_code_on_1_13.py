# stack: tf113
# reference: tf215
# fails: No module named 'tensorflow.compat.v2'
"""Later names and meanings in a program that keeps its session."""
import numpy as np
import tensorflow as tf
import tensorflow.compat.v2 as tf2

assert tf.keras.backend.get_value(tf.keras.optimizers.SGD(learning_rate=0.5).lr) == 0.5
tf.compat.v1.disable_eager_execution()
tf.random.set_seed(0)
x = tf.constant([[3.0, 4.0], [0.0, -1.0]])
picked = tf2.where([True, False], x, 7.0)
checks = [
    (picked, [[3, 7], [0, 7]]),
    (tf.gradients(picked, x)[0], [[1, 0], [1, 0]]),
    (tf.where([True, False], x, -x), [[3, -4], [0, 1]]),
    (tf2.math.reduce_sum(x, 1, True), [[7], [-1]]),
    (tf2.nn.relu(x), [[3, 4], [0, 0]]),
    (tf.round(tf.reduce_mean(tf.sign(tf.nn.dropout(tf.ones([4000]), 0.1))) * 10), 9),
    (tf.repeat(x, [2, 0], axis=0), [[3, 4], [3, 4]]),
    (tf.repeat([1, 2], 2), [1, 1, 2, 2]),
    (tf.nn.gelu([1.0]), [0.841345]),
    (tf.nn.gelu([1.0], approximate=True), [0.841192]),
    (tf.nn.silu(tf.constant([1.0])), [0.731059]),
    (tf.nn.max_pool2d(x[None, :, :, None], 2, 2, "VALID"), [[[[4]]]]),
    (tf.linalg.normalize(x, axis=1)[0], [[0.6, 0.8], [0, -1]]),
    (tf.math.multiply_no_nan([np.inf, 2.0], [0.0, 3.0]), [0, 6]),
    (tf.math.reciprocal_no_nan([0.0, 4.0]), [0, 0.25]),
    (tf.math.reduce_euclidean_norm(x, 1), [5, 1]),
    (tf.math.xlog1py([0.0, 2.0], [-1.0, 1.0]), [0, 1.386294]),
    (tf.numpy_function(lambda a: a * a, [x], tf.float32), [[9, 16], [0, 1]]),
    (tf.nest.flatten({"b": 2, "a": x})[0], [[3, 4], [0, -1]]),
]
with tf.compat.v1.Session() as session:
    for tensor, want in checks:
        np.testing.assert_allclose(session.run(tensor), want, atol=1e-5)
assert tf.io.gfile.join("gs://bucket", "file") == "gs://bucket/file"
assert [device.device_type for device in tf.config.list_physical_devices("CPU")] == ["CPU"]
