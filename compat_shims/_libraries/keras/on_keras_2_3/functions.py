"""The functions that Keras 2.3 handed over to tf.keras, or changed to match it."""

import sys
from typing import Any

import tensorflow as tf
from keras import backend as K

from compat_shims._libraries.keras.shared import age, backend_operations, batch_products
from compat_shims.toolkit import Call, argument, is_running, name_positionals, set_argument


def debiased_average(call: Call) -> Any:
    caller = age.current()
    if not caller.is_standalone_before("2.3", "The start of a moving average"):
        return call.proceed()
    call.note(because=caller.because())
    name_positionals(call, ("x", "value", "momentum"))
    average, value, momentum = (call.kwargs[name] for name in ("x", "value", "momentum"))
    with tf.init_scope():
        seen = K.variable(0, K.dtype(average), name="weight_seen")
    # The graph does not keep a variable alive.
    vars(average).setdefault("_weight_seen", []).append(seen)
    rate = (1 - momentum) / K.update(seen, seen * momentum + 1 - momentum)
    return K.update_add(average, (value - average) * rate)


def unbiased_variance(call: Call) -> Any:
    """TensorFlow 1 still takes images through the fused kernel, which does this itself."""
    normalized, mean, variance = call.proceed()
    name_positionals(call, ("x", "gamma", "beta", "reduction_axes", "epsilon"))
    is_image = K.ndim(call.kwargs["x"]) == 4 and list(call.kwargs["reduction_axes"]) in ([0, 1, 2], [0, 2, 3])
    caller = age.current()
    if is_image and is_running("tensorflow", ">=2") and caller.is_standalone_before("2.3"):
        call.note(because=caller.because())
        count = tf.cast(tf.size(call.kwargs["x"]) // tf.size(variance), variance.dtype)
        variance = variance * count / tf.maximum(count - 1, 1)
    return normalized, mean, variance


def batch_dot(call: Call) -> Any:
    if not batch_products.means_the_old_one(call):
        return call.proceed()
    call.note()
    return backend_operations.batch_dot_of_keras_2_2(*call.args, **call.kwargs)


def negated(call: Call) -> Any:
    caller = age.current()
    if not caller.is_standalone_before("2.3", "The sign of the cosine metric"):
        return call.proceed()
    call.note(because=caller.because())
    return -call.proceed()


def mean_of_batch(call: Call) -> Any:
    caller = age.current()
    if not caller.is_standalone_before("2.3"):
        return call.proceed()
    call.note(because=caller.because())
    return K.mean(call.proceed(), axis=-1)


def value_of_any_tensor(call: Call) -> Any:
    tensor = argument(call, 0, "x")
    if is_running("tensorflow", "<2") or not K.tensorflow_backend.is_symbolic(tensor):
        return call.proceed()
    call.note()
    return K.eval(tensor)


def draw_at_each_call(call: Call) -> Any:
    if is_running("tensorflow", ">=2") and _is_computing_a_layer() and age.current().is_standalone_before("2.3"):
        call.note(because=age.current().because())
        set_argument(call, 0, "shape", tf.convert_to_tensor(argument(call, 0, "shape"), tf.int32))
    return call.proceed()


def _is_computing_a_layer() -> bool:
    """A weight's initial value has to be drawn at once."""
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_name not in ("call", "build", "add_weight"):
        frame = frame.f_back
    return frame is not None and frame.f_code.co_name == "call"


def session(call: Call) -> Any:
    if is_running("tensorflow", "<2"):
        return call.proceed()
    call.note()
    name = call.shim.wraps.rpartition(".")[2]
    return getattr(tf.compat.v1.keras.backend, name)(*call.args, **call.kwargs)
