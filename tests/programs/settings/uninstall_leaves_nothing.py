# stack: today
# reference: none
# fails: No module named 'compat_shims'
# compat-shims: keras<2.3 tensorflow<2
"""After uninstall(), the real libraries hold nothing of ours, and compute as they do without us."""
import gc
import sys
import weakref

import keras
import numpy as np
import tensorflow as tf

import compat_shims
from compat_shims._engine.dating import running

IMAGE = np.array([0.0, 4.0]).reshape(1, 1, 2, 1)


def meanings():
    upsampled = keras.layers.UpSampling2D((1, 2), interpolation="bilinear")(IMAGE)
    return np.ravel(upsampled).tolist(), round(float(keras.activations.hard_sigmoid(1.0)), 3), hasattr(keras.layers.Dense(1).__call__, "_self_parent")


def is_ours(value):
    function = value.fget if type(value) is property else value
    made_in = function.__globals__["__name__"] if type(function) is type(is_ours) else type(value).__module__
    return str(made_in).startswith("compat_shims")


def ours_in_the_libraries():
    roots = ("tensorflow", "keras", "numpy", "jax", "os", "subprocess")
    modules = [module for name, module in list(sys.modules.items()) if name.partition(".")[0] in roots]
    classes = {id(value): value for module in modules for value in vars(module).values() if issubclass(type(value), type)}
    owners = [*modules, *map(type, modules), *classes.values()]
    return {f"{owner.__name__}.{name}" for owner in owners for name, value in vars(owner).items() if is_ours(value)}


model = keras.Sequential([keras.layers.Dense(1, input_dim=2)])
model.compile(keras.optimizers.SGD(lr=0.1), "mse", metrics=["accuracy"])
model.layers[0].trainable = True
assert "acc" in model.fit(np.ones((2, 2)), np.ones(2), nb_epoch=1, verbose=0).history
assert tf.log(1.0) == 0 and np.float is float and model.weights[0].name.endswith(":0")
assert meanings() == ([0, 2, 4, 4], 0.7, True) and len(ours_in_the_libraries()) > 500

# What the program already holds follows new settings.
load_model = keras.models.load_model
model.save("model_without_an_ending")
compat_shims.install(skip=["tf.contrib"])
assert load_model("model_without_an_ending", compile=False).layers[0].units == 1
assert "acc" in model.fit(np.ones((2, 2)), np.ones(2), verbose=0).history

programs = weakref.ref(running.known())
compat_shims.uninstall()
gc.collect()
assert programs() is None
assert not ours_in_the_libraries(), sorted(ours_in_the_libraries())
assert meanings() == ([0, 1, 3, 4], 0.667, False)
for old in ("tf.log", "np.float", "keras.optimizers.SGD(lr=0.1)", "model.fit_generator"):
    np.testing.assert_raises((AttributeError, ValueError), eval, old, globals())

compat_shims.install()
assert meanings() == ([0, 2, 4, 4], 0.7, True)
