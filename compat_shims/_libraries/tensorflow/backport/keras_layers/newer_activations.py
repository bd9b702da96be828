"""Activations that tf.keras gained after TensorFlow 1.13."""

from typing import Any

import tensorflow as tf

from compat_shims._libraries.tensorflow.backport.functions import newer_operations
from compat_shims.toolkit import Call


def gelu(x: Any, approximate: bool = False) -> Any:
    return newer_operations.gelu(x, approximate)


def swish(x: Any) -> Any:
    return x * tf.sigmoid(x)


silu = swish


def mish(x: Any) -> Any:
    return x * tf.tanh(tf.nn.softplus(x))


def leaky_relu(x: Any, negative_slope: float = 0.2) -> Any:
    return tf.nn.leaky_relu(x, negative_slope)


def relu6(x: Any) -> Any:
    return tf.nn.relu6(x)


def log_softmax(x: Any, axis: int = -1) -> Any:
    return tf.nn.log_softmax(x, axis)


_BY_NAME = {"silu": silu, **{each.__name__: each for each in (gelu, swish, mish, leaky_relu, relu6, log_softmax)}}


def by_newer_name(call: Call) -> Any:
    try:
        return call.proceed()
    except ValueError:
        name = call.args[0] if call.args else call.kwargs.get("name")
        if not isinstance(name, str) or name not in _BY_NAME:
            raise
    call.note(f"Using our own {name}.")
    return _BY_NAME[name]
