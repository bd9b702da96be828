"""`tf.estimator`, from the packages tensorflow-estimator 2.15 and tf-keras."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

import tensorflow as tf
from tensorflow.python.util import tf_export

from compat_shims._libraries.tensorflow.estimator.coordinator import init_run_config, should_run_distribute_coordinator
from compat_shims._libraries.tensorflow.shared.views import View


def _import_estimator(version: int) -> Any:
    """TPUEstimator is left out, as TensorFlow lacks what it is built on."""
    vars(tf_export).setdefault("ESTIMATOR_API_NAME", tf_export.TENSORFLOW_API_NAME)
    _supply(
        "tensorflow.python.distribute.estimator_training",
        init_run_config=init_run_config,
        should_run_distribute_coordinator=should_run_distribute_coordinator,
    )
    for api in ("_api.v1", "python.estimator.api._v1"):
        sys.modules.setdefault(f"tensorflow_estimator.{api}.estimator.tpu", ModuleType("tpu"))
    old, new = import_module("tf_keras.api._v1.keras"), import_module("tf_keras.api._v2.keras")
    compat = View(tf.compat, v1=View(tf.compat.v1, keras=old), v2=View(tf.compat.v2, keras=new))
    # Estimator is built on Keras 2, so its modules get a TensorFlow whose `keras` is that.
    real = sys.modules["tensorflow"]
    sys.modules["tensorflow"] = View(real, keras=new, compat=compat)  # type: ignore[assignment]
    try:
        return import_module(f"tensorflow_estimator.python.estimator.api._v{version}.estimator")
    finally:
        sys.modules["tensorflow"] = real


def _supply(name: str, **members: Any) -> None:
    module = sys.modules.setdefault(name, ModuleType(name))
    vars(module).update(members)


estimator_v1 = _import_estimator(1)
estimator = _import_estimator(2)
