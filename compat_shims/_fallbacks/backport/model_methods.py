"""Later keywords and hooks of models and layers."""

import inspect
from typing import Any

import tensorflow as tf

from compat_shims.toolkit import Call, warn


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


def attend_causally(call: Call) -> Any:
    if "use_causal_mask" in call.kwargs:
        call.note()
    if call.kwargs.pop("use_causal_mask", False):
        given = {**dict(zip(("query", "value", "key", "attention_mask"), call.args)), **call.kwargs}
        mask = tf.range(tf.shape(given["query"])[1])[None, :, None] >= tf.range(tf.shape(given["value"])[1])
        if given.get("attention_mask") is not None:
            mask &= tf.cast(given["attention_mask"], tf.bool)
        call.args, call.kwargs = (), {**given, "attention_mask": mask}
    return call.proceed()
