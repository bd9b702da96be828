"""Losses and metrics that are made of a model's own tensors."""

import functools
from typing import Any, Callable

import keras

from compat_shims._fallbacks.keras_backend.captures import reads_keras_tensors
from compat_shims._runtime.toolkit import Call


def add_loss(call: Call) -> Any:
    model, loss = call.instance, call.args[0] if call.args else call.kwargs.get("losses", call.kwargs.get("loss"))
    parts = keras.tree.flatten(loss)
    if not all(isinstance(each, keras.KerasTensor) or callable(each) for each in parts):
        return call.proceed() if isinstance(model, keras.Function) else keras.Layer.add_loss(model, loss)
    call.note()
    for part in parts:
        _after_each_call(model, part, functools.partial(keras.Layer.add_loss, model))
    return None


def add_metric(call: Call) -> Any:
    given = dict(zip(("value", "name"), call.args), **call.kwargs)
    if not isinstance(given.get("value"), keras.KerasTensor):
        return keras.Layer.add_metric(call.instance, *call.args, **call.kwargs)
    call.note()
    # In TensorFlow 1 the aggregation, which could only be "mean", came before the name.
    metric = keras.metrics.Mean(name=call.args[2] if len(call.args) > 2 else given["name"])
    _adopt(call.instance, metric)
    _after_each_call(call.instance, given["value"], metric.update_state)
    return None


def _adopt(model: Any, part: Any) -> None:
    was_locked, model._tracker.locked = model._tracker.locked, False
    model._tracker.track(part)
    model._tracker.locked = was_locked


def _after_each_call(model: Any, source: Any, take: Callable[[Any], Any]) -> None:
    from compat_shims._fallbacks.keras_backend import evaluation, phase

    tap, forward = evaluation.Tap(model), model.call
    for node in [] if callable(source) else evaluation.nodes_behind([source], map(evaluation.identity, tap.tensors)):
        if isinstance(node.operation, keras.Layer) and node.operation.weights:
            _adopt(model, node.operation)

    @functools.wraps(forward)
    def call(*args: Any, **kwargs: Any) -> Any:
        outputs = forward(*args, **kwargs)
        with tap.values(phase.is_training()):
            take(source() if callable(source) else evaluation.concrete(source))
        return outputs

    vars(model)["call"] = _left_alone_by_autograph(call)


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
        return _with_values(value, call) if reads_keras_tensors(value) else value

    call.args = tuple(adapted(call.args))
    call.kwargs = adapted(call.kwargs)
    return call.proceed()


def _with_values(function: Any, call: Call) -> Any:
    from compat_shims._fallbacks.keras_backend import evaluation, phase

    tap = evaluation.Tap(call.instance)

    @functools.wraps(function)
    def loss(y_true: Any, y_pred: Any) -> Any:
        with tap.values(phase.is_training(), on_use=call.note):
            return evaluation.concrete(_converted(function)(y_true, y_pred))

    loss.__name__ = getattr(function, "__name__", None) or function.func.__name__
    return _left_alone_by_autograph(loss)


def _converted(function: Any) -> Any:
    """Under our wrapper the user's function must still get AutoGraph, if it would have."""
    import tensorflow as tf

    autograph = tf.__internal__.autograph
    return autograph.tf_convert(function, autograph.control_status_ctx())


def _left_alone_by_autograph(function: Any) -> Any:
    function.autograph_info__ = None
    return function
