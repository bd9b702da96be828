"""Internals that left TensorFlow with Estimator, and that tensorflow-estimator imports."""

from typing import Any, Dict

from compat_shims.shim import Alias, Namespace

_GONE: Dict[str, Any] = {"removed": "2.16", "fix": 'pip install "tensorflow<2.16"', "dates_code": False}

SHIMS = [
    Alias("tf.python.util.tf_export.ESTIMATOR_API_NAME", "tf.python.util.tf_export.TENSORFLOW_API_NAME", **_GONE),
    Namespace("tf.python.distribute.estimator_training", ".estimator.coordinator", **_GONE),
]
