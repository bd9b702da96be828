# stack: today
# reference: none
# fails: No module named 'compat_shims'
# compat-shims: keras<2.3 tensorflow<2
"""On the real libraries, strict mode lets exact shims work, and stops at one that is approximate or that fails."""
from unittest import mock

import keras
import numpy as np

import compat_shims
from compat_shims._engine.catalog.registry import registry

IMAGE = np.array([0.0, 4.0]).reshape(1, 1, 2, 1)
compat_shims.install(strict=True)


def upsampled():
    return np.ravel(keras.layers.UpSampling2D((1, 2), interpolation="bilinear")(IMAGE)).tolist()


def error_of(action):
    try:
        action()
    except Exception as error:
        return str(error)
    raise AssertionError("it went on")


assert upsampled() == [0, 2, 4, 4]
assert "approximate, not exact" in error_of(lambda: keras.layers.CuDNNLSTM)
for shim_id, action in [
    ("keras.layers.UpSampling2D.call", upsampled),
    ("keras.Model.compile.losses", lambda: keras.Sequential([keras.layers.Dense(1)]).compile("sgd", "mse")),
]:
    with mock.patch.object(registry.by_id(shim_id), "use", side_effect=ZeroDivisionError):
        assert f"the shim for {shim_id} failed, and strict mode does not go on without it" in error_of(action)
