"""Optimizers, and keywords and hooks of a model's loops, that later releases added or renamed."""

from typing import Any

from compat_shims._libraries.tensorflow.backport import renamed_in, same_as, written
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, warn

_OPTIMIZERS = "SGD RMSprop Adagrad Adadelta Adam Adamax Nadam".split()


def evaluate(call: Call) -> Any:
    if "return_dict" not in call.kwargs:
        return call.proceed()
    call.note()
    as_dict = call.kwargs.pop("return_dict")
    values = call.proceed()
    return (
        dict(zip(call.instance.metrics_names, values if isinstance(values, list) else [values])) if as_dict else values
    )


def fit(call: Call) -> Any:
    import inspect

    step = getattr(type(call.instance), "train_step", None)
    if callable(step) and len(inspect.signature(step).parameters) == 2:
        warn(
            call.shim.id,
            f"fit will not call {type(call.instance).__name__}.train_step, and trains with the compiled loss instead. "
            'Custom steps came with TensorFlow 2.2: pip install "tensorflow>=2.2"',
        )
    return call.proceed()


SHIMS = [
    renamed_in("2.4", "tf.keras.Model.compile", {"steps_per_execution": "experimental_steps_per_execution"}, "2.3"),
    *(renamed_in("1.14", "tf.keras.optimizers." + name, {"learning_rate": "lr"}) for name in _OPTIMIZERS),
    *(renamed_in("2.3", "keras.optimizers." + name, {"learning_rate": "lr"}) for name in _OPTIMIZERS),
    Adapt(
        "tf.keras.Model.evaluate",
        evaluate,
        versions="<2.2",
        reason="TensorFlow 2.2 added return_dict.",
        fix='pip install "tensorflow>=2.2"',
        keywords=("return_dict",),
        symptom="return_dict",
    ),
    Adapt(
        "tf.keras.Model.fit",
        fit,
        versions="<2.2",
        reason="Before TensorFlow 2.2, fit never calls a model's own train_step.",
        fix='pip install "tensorflow>=2.2"',
    ),
    written("keras.optimizers.AdamW", f"{__name__}.adamw", ">=1.14,<2.9"),
    same_as("keras.optimizers.legacy.SGD", "tf.keras.optimizers.SGD"),
    same_as("keras.optimizers.legacy.Optimizer", "tf.keras.optimizers.Optimizer"),
    same_as("keras.optimizers.legacy.RMSprop", "tf.keras.optimizers.RMSprop"),
]
