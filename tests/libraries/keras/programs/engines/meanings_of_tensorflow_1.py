# stack: today-extras tf215
# reference: tf115
# fails: Not equal to tolerance
# compat-shims: tensorflow==1.15.5 keras==2.2.4
"""tf.keras code for TensorFlow 1.15 gets its own numbers on the real Keras 2."""
import importlib
import sys

import numpy as np
from numpy.testing import assert_allclose
from tensorflow import keras


def compiled(*layers, **options):
    model = keras.Sequential([*layers, keras.layers.Dense(1, use_bias=False, kernel_initializer="ones")])
    model.compile(keras.optimizers.SGD(0.0), "mse", **options)
    return model


model = compiled(keras.layers.InputLayer((1,)), metrics=[keras.metrics.SensitivityAtSpecificity(0.6, num_thresholds=5)])
assert_allclose(model.test_on_batch(np.array([0.1, 0.6, 0.3, 0.9])[:, None], np.array([0, 0, 1, 1]))[1], 1)
assert not hasattr(keras, "ops")

# A batch's logs hold its own loss and the running metrics. Each weighted metric is named as one.
x, zeros, seen = np.array([[1.0], [2.0], [3.0]]), np.zeros((3, 1)), []
watch = keras.callbacks.LambdaCallback(
    on_batch_end=lambda batch, logs: seen.append([logs["loss"], logs["weighted_mean_absolute_error"]])
)
model = compiled(keras.layers.InputLayer((1,)), weighted_metrics=["mae"])
history = model.fit(x, zeros, batch_size=1, shuffle=False, verbose=0, callbacks=[watch]).history
assert_allclose(seen, [[1, 1], [4, 1.5], [9, 2]], 1e-6)
assert_allclose(history["loss"], [14 / 3], 1e-6)

# The mask ends at the ReLU, so the masked step counts in the loss.
model = compiled(keras.layers.Masking(input_shape=(2, 1)), keras.layers.ReLU())
assert_allclose(model.test_on_batch(np.array([[[3.0], [0.0]]]), np.ones((1, 2, 1))), 2.5)

# In the same process, later code keeps the running mean, its steps and its mask.
LATER = """
import numpy as np
from tensorflow import keras

model = keras.Sequential([keras.Input((1,)), keras.layers.ReLU()])
model.compile("sgd", "mse")
seen = []
watch = keras.callbacks.LambdaCallback(on_batch_end=lambda batch, logs: seen.append(logs["loss"]))
model.fit(np.array([[1.0], [3.0]]), np.zeros((2, 1)), steps_per_epoch=2, shuffle=False, verbose=0, callbacks=[watch])
assert seen == [1, 5] and model.layers[0].supports_masking, seen
"""
if "compat_shims" in sys.modules:
    with open("later.py", "w") as file:
        file.write("# compat-" + "shims: tensorflow>=2.9,<2.16 keras>=2.9,<3" + LATER)
    importlib.invalidate_caches()
    importlib.import_module("lat" + "er")
