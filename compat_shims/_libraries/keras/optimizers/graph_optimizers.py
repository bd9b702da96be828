"""Training a Keras model with an optimizer from `tf.train`."""

from typing import Any

from compat_shims.shim import Adapt, Fallback
from compat_shims.toolkit import Call, argument, set_argument

_ADAPTER = "compat_shims._libraries.keras.optimizers.update_rules.old_base_classes:TFOptimizer"


def _train_through(call: Call) -> Any:
    optimizer = argument(call, 0, "optimizer")
    if any(cls.__module__ == "tensorflow.python.training.optimizer" for cls in type(optimizer).__mro__):
        from compat_shims._libraries.keras.optimizers.update_rules.old_base_classes import TFOptimizer

        call.note("Training through the tf.train optimizer.")
        set_argument(call, 0, "optimizer", TFOptimizer(optimizer))
    return call.proceed()


SHIMS = [
    Adapt(
        "keras.Model.compile.graph_optimizer",
        _train_through,
        wraps="keras.Model.compile",
        changed="3.0",
        reason="Keras 3 does not take a tf.train optimizer.",
        fix="pass one from keras.optimizers",
    ),
    Fallback(
        "keras.optimizers.TFOptimizer",
        _ADAPTER,
        removed="2.4",
        fix="use the Keras optimizer of the same name",
    ),
]
