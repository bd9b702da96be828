"""A view of TensorFlow whose `keras` is Keras 2: tf-keras if it is installed, or else the copy inside TensorFlow."""

from functools import lru_cache
from importlib import import_module
from typing import Any

import tensorflow as tf

from compat_shims._libraries.tensorflow.shared.views import View


def is_needed() -> bool:
    return not tf.keras.Model.__module__.startswith("tf_keras.")


@lru_cache(maxsize=None)
def origin() -> str:
    try:
        import_module("tf_keras")
    except ImportError:
        return "tensorflow.python.keras"
    return "tf_keras"


@lru_cache(maxsize=None)
def tensorflow_view() -> Any:
    if origin() == "tf_keras":
        old, new = import_module("tf_keras.api._v1.keras"), import_module("tf_keras.api._v2.keras")
    else:
        from compat_shims._libraries.tensorflow_estimator.newer_tensorflow.bundled_keras import api

        old, new = api(version=1), api(version=2)
    compat = View(tf.compat, v1=View(tf.compat.v1, keras=old), v2=View(tf.compat.v2, keras=new))
    return View(tf, keras=new, compat=compat)
