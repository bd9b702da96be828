"""Calls written for TensorFlow 0.x. All but the order of logits can be told from the arguments alone."""

from typing import Any, Optional, Sequence

import numpy as np
import tensorflow as tf

from compat_shims.toolkit import Call, deliberate


def batch_matmul(x: Any, y: Any, adj_x: bool = False, adj_y: bool = False, name: Optional[str] = None) -> Any:
    return tf.matmul(x, y, adjoint_a=adj_x, adjoint_b=adj_y, name=name or "BatchMatMul")


def concat(call: Call) -> Any:
    if _starts_with_axis(call) or "concat_dim" in call.kwargs:
        _name_arguments(call, ("axis", "values", "name"), concat_dim="axis")
    return call.proceed()


def split(call: Call) -> Any:
    if _starts_with_axis(call) or "split_dim" in call.kwargs:
        order = ("axis", "num_or_size_splits", "value", "name")
        _name_arguments(call, order, split_dim="axis", num_split="num_or_size_splits")
    return call.proceed()


def reverse(call: Call) -> Any:
    flags = call.kwargs.get("dims", call.args[1] if len(call.args) > 1 else None)
    if isinstance(flags, (list, tuple)) and flags and all(isinstance(flag, (bool, np.bool_)) for flag in flags):
        _name_arguments(call, ("tensor", "axis", "name"), dims="axis")
        call.kwargs["axis"] = [axis for axis, flag in enumerate(flags) if flag]
    return call.proceed()


def logits_first(call: Call) -> Any:
    if "targets" in call.kwargs or (call.args and call.era().precedes("1.0")):
        has_axis = call.function.__name__.startswith("softmax")
        _name_arguments(call, ("logits", "labels", *["dim"] * has_axis, "name"), targets="labels")
    elif call.args and call.era().precedes("2.0"):
        raise deliberate(
            ValueError(
                f"compat_shims: call {call.function.__name__} with labels= and logits=, as TensorFlow 1 demanded. "
                "By position, the logits came first before 1.0 and come second since 2.0."
            )
        )
    return call.proceed()


def labels_second(call: Call) -> Any:
    if len(call.args) > 1 and call.era().precedes("1.0"):
        call.note()
        call.args = (call.args[1], call.args[0], *call.args[2:])
    return call.proceed()


def inputs_first(call: Call) -> Any:
    if len(call.args) > 3 and tf.as_dtype(getattr(call.args[2], "dtype", tf.int64)).is_floating:
        weights, biases, inputs, labels, *rest = call.args
        if not tf.as_dtype(getattr(labels, "dtype", tf.int64)).is_floating:
            call.note()
            call.args = (weights, biases, labels, inputs, *rest)
    return call.proceed()


def _starts_with_axis(call: Call) -> bool:
    return bool(call.args) and isinstance(call.args[0], (int, np.integer))


def _name_arguments(call: Call, order: Sequence[str], **renamed: str) -> None:
    named = dict(zip(order, call.args))
    keywords = {renamed.get(key, key): value for key, value in call.kwargs.items()}
    if len(call.args) > len(order) or not named.keys().isdisjoint(keywords):
        raise deliberate(TypeError(f"compat_shims: {call.shim.id} took ({', '.join(order)}) before TensorFlow 1.0"))
    call.note()
    call.args, call.kwargs = (), {**named, **keywords}
