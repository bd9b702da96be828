"""What Model gained in TensorFlow 2.2."""

import inspect
from typing import Any

from compat_shims._runtime.toolkit import Call, warn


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
    step = getattr(type(call.instance), "train_step", None)
    if callable(step) and len(inspect.signature(step).parameters) == 2:
        warn(
            call.shim.id,
            f"fit will not call {type(call.instance).__name__}.train_step, and trains with the compiled loss instead. "
            'Custom steps came with TensorFlow 2.2: pip install "tensorflow>=2.2"',
        )
    return call.proceed()
