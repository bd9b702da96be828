# stack: today
# reference: tf215
# fails: Mismatched elements
"""`set_random_seed` gives tf.keras 2.15's run. A module for Keras 3 keeps Keras 3's, and so does an unseeded program."""
# compat-shims: tensorflow>=2.10,<2.16

import importlib
import pathlib
import random
import sys

import numpy as np
import tensorflow as tf

layers = tf.keras.layers
MODERN = """# compat-shims: keras>=3
import random
import keras
import numpy as np

keras.utils.set_random_seed(3)
initializer = keras.initializers.GlorotUniform()
assert initializer.seed == random.Random(3).randint(1, 10**9)
np.testing.assert_array_equal(initializer((3, 2)), keras.initializers.GlorotUniform(seed=initializer.seed)((3, 2)))
drop = keras.layers.Dropout(0.5)
drop(np.ones((2, 2)), training=True)
assert drop.seed_generator.state.numpy()[1] == 1
assert not any(each["name"] == "keras.seeds" for each in __import__("compat_shims").report())
"""


def data(*shape):
    return np.sin(np.arange(np.prod(shape))).reshape(shape).astype("float32")


def run():
    tf.keras.utils.set_random_seed(3)
    first = layers.Conv1D(3, 2, kernel_initializer=tf.keras.initializers.RandomNormal(stddev=0.5, seed=3))
    noisy = [layers.Dropout(0.3), layers.GaussianNoise(0.1), layers.Dense(3), layers.Dropout(0.5), layers.Dense(2)]
    model = tf.keras.Sequential([tf.keras.Input((4, 3)), first, layers.Bidirectional(layers.LSTM(3)), *noisy])
    model.compile(tf.keras.optimizers.SGD(0.1), "mse")
    options = {"batch_size": 4, "epochs": 2, "validation_split": 0.1, "verbose": 0}
    losses = [loss for _ in range(2) for loss in model.fit(data(10, 4, 3), data(10, 2), **options).history["loss"]]
    return [*losses, random.random(), np.random.rand(), float(tf.random.normal(()))]


untouched = np.random.get_state()[1:3]
tf.keras.Sequential([tf.keras.Input((3,)), layers.Dense(2), layers.Dropout(0.5)])
np.testing.assert_equal(np.random.get_state()[1:3], untouched)

for check, expected in [
    (run, [0.72294, 0.68073, 0.56593, 0.61517, 0.23796, 0.5508, -0.82964]),
]:
    found = check()
    np.testing.assert_allclose(found, expected, atol=3e-5, err_msg=check.__name__)

if not tf.__version__.startswith("2.15"):
    pathlib.Path("modern.py").write_text(MODERN)
    sys.path.insert(0, ".")
    importlib.invalidate_caches()
    importlib.import_module("modern")
    layers.Dropout(0.5, seed=1)(data(2, 2), training=True)
    assert "other numbers than it did" in sys.modules["compat_shims"].report()[-1]["message"]
