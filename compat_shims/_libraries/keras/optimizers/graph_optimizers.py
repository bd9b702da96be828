"""Training a Keras model with an optimizer from `tf.train`."""

from typing import TYPE_CHECKING, Any, Iterator

from compat_shims.shim import Adapt, Alias, Fallback, Hazard
from compat_shims.toolkit import SHIM, Call, argument, passed, set_argument

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_REASON = "Keras 3 does not take a tf.train optimizer."
_OLD_WRAPPER = "keras.optimizers.TFOptimizer"
_OWN = "use the Keras optimizer of the same name"
_HOMES = ("keras.src.optimizers", "keras.optimizers", "keras", "tensorflow.python.keras")
_FIX = "pass one from keras.optimizers"
_ADAPTER = "compat_shims._libraries.keras.optimizers.update_rules.old_base_classes:TFOptimizer"


def _train_through(call: Call) -> Any:
    optimizer = argument(call, 0, "optimizer")
    if any(cls.__module__ == "tensorflow.python.training.optimizer" for cls in type(optimizer).__mro__):
        from compat_shims._libraries.keras.optimizers.update_rules.old_base_classes import TFOptimizer

        call.note("Training through the tf.train optimizer.")
        set_argument(call, 0, "optimizer", TFOptimizer(optimizer))
    return call.proceed()


def _unwrap(call: Call) -> Any:
    optimizer = argument(call, 0, "optimizer")
    if type(optimizer).__name__ == "TFOptimizer":
        call.note()
        set_argument(call, 0, "optimizer", optimizer.optimizer)
    return call.proceed()


def _graph_optimizers(subject: "Subject") -> Iterator["Finding"]:
    for call, _ in subject.method_calls("keras.Model", "compile") if subject.code.mentions("Optimizer") else ():
        optimizer = passed(call, 0, "optimizer")
        if optimizer is not None and subject.objects.is_instance(optimizer, "tensorflow.compat.v1.train.Optimizer"):
            yield subject.finding(call, SHIM, ".compile(optimizer=)", _REASON, fix=_FIX)


SHIMS = [
    Adapt(
        "keras.Model.compile.graph_optimizer",
        _train_through,
        wraps="keras.Model.compile",
        changed="3.0",
        reason=_REASON,
        fix=_FIX,
    ),
    Fallback(_OLD_WRAPPER, _ADAPTER, removed="2.4", only_on=">=3", fix=_OWN),
    Alias(
        _OLD_WRAPPER,
        [package + ".optimizer_v1.TFOptimizer" for package in _HOMES],
        removed="2.4",
        only_on=">=2.4,<3",
        fix=_OWN,
    ),
    Adapt(
        _OLD_WRAPPER + ".on_keras_2",
        _unwrap,
        wraps="keras.Model.compile",
        versions=">=2.4,<3",
        changed="2.4",
        for_old_code=True,
        reason="compile() refuses a TFOptimizer that it did not make itself.",
        fix=_OWN,
    ),
    Hazard("keras", _graph_optimizers, ">=3"),
]
