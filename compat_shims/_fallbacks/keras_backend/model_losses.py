"""Loss and metric functions that read a model's own tensors."""

import functools
from typing import Any, Callable

import keras

from compat_shims._fallbacks.keras_backend.captures import reads_keras_tensors
from compat_shims.toolkit import Call


def compile_with_captures(call: Call) -> Any:
    if not getattr(call.instance, "_functional", isinstance(call.instance, keras.Function)):
        return call.proceed()

    def adapted(value: Any) -> Any:
        if isinstance(value, dict):
            items = {key: adapted(each) for key, each in value.items()}
            return value if all(items[key] is value[key] for key in value) else items
        if isinstance(value, (list, tuple)):
            parts = [adapted(each) for each in value]
            return value if all(new is old for new, old in zip(parts, value)) else parts
        if isinstance(value, (keras.Loss, keras.Metric)):
            _adapt_parts(value, adapted)
            return value
        return _with_values(value, call) if reads_keras_tensors(value) else value

    call.args = tuple(adapted(call.args))
    call.kwargs = adapted(call.kwargs)
    return call.proceed()


def _adapt_parts(holder: Any, adapted: Callable[[Any], Any]) -> None:
    """A loss or metric object computes in its own `call`, or holds the function or the object that does."""
    for name in ("call", "fn", "_fn", "_loss"):
        part = getattr(holder, name, None)
        new = adapted(part)
        if new is not part:
            vars(holder)[name] = new


def _with_values(function: Any, call: Call) -> Any:
    from compat_shims._fallbacks.keras_backend import evaluation, phase

    tap = evaluation.Tap(call.instance)

    @functools.wraps(function)
    def loss(*args: Any, **kwargs: Any) -> Any:
        with tap.values(phase.is_training(), on_use=call.note):
            return evaluation.concrete(_converted(function)(*args, **kwargs))

    loss.__name__ = getattr(function, "__name__", None) or function.func.__name__
    loss.autograph_info__ = None  # type: ignore[attr-defined]
    return loss


def _converted(function: Any) -> Any:
    """Under our wrapper the user's function must still get AutoGraph, if it would have."""
    import tensorflow as tf

    autograph = tf.__internal__.autograph
    return autograph.tf_convert(function, autograph.control_status_ctx())
