"""The built-in losses and metrics of standalone Keras before 2.3."""

from typing import Any

import tensorflow as tf

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.training.losses import RENAMED
from compat_shims._libraries.keras.training.losses.formulas import lacks_epsilon
from compat_shims.toolkit import Call, argument, is_running, name_positionals, resolve, set_argument


def by_old_name(call: Call) -> Any:
    name = argument(call, 0, "name")
    try:
        return call.proceed()
    except ValueError:
        if not isinstance(name, str) or name not in RENAMED:
            raise
    call.note(f"Using {RENAMED[name]!r} for the loss {name!r}.")
    set_argument(call, 0, "name", RENAMED[name])
    return call.proceed()


def keep_labels(call: Call) -> Any:
    caller = age.current()
    if not caller.is_standalone_before("2.3", "How a hinge loss reads the label 0"):
        return call.proceed()
    call.note(because=caller.because())
    return call.args[0]


def from_probabilities(call: Call) -> Any:
    name_positionals(call, ("target", "output", "from_logits", "axis"))
    caller, is_binary = age.current(), call.shim.wraps.endswith(".binary_crossentropy")
    if call.kwargs.get("from_logits") or not caller.is_old:
        return call.proceed()
    output = tf.convert_to_tensor(call.kwargs["output"])
    takes_logarithms = is_binary and is_running("keras", ">=2.4") and internals.keras_logits.get(output) is None
    if not (caller.is_standalone_before("2.3") or (takes_logarithms and lacks_epsilon(caller))):
        return call.proceed()
    call.note(because=caller.because())
    if is_binary:
        epsilon = resolve("keras.backend.epsilon")()
        clipped = tf.clip_by_value(output, epsilon, 1 - epsilon)
        call.kwargs.update(output=tf.math.log(clipped / (1 - clipped)), from_logits=True)
    else:
        # Keras looks through an identity for the softmax, and not through a product.
        call.kwargs["output"] = output * 1
    return call.proceed()


def round_predictions(call: Call) -> Any:
    """This matters where a prediction may be outside 0 to 1, as when a regression reports its accuracy."""
    name_positionals(call, ("y_true", "y_pred", "threshold"))
    caller = age.current()
    if call.kwargs.get("threshold", 0.5) != 0.5 or not caller.is_standalone_before("2.3"):
        return call.proceed()
    call.note(because=caller.because())
    rounded = tf.round(call.kwargs["y_pred"])
    matches = tf.cast(tf.equal(tf.cast(call.kwargs["y_true"], rounded.dtype), rounded), rounded.dtype)
    call.kwargs.update(y_true=tf.ones_like(matches), y_pred=matches)
    return call.proceed()


def mean_of_batch(call: Call) -> Any:
    matches, caller = call.proceed(), age.current()
    if not caller.is_standalone_before("2.3"):
        return matches
    call.note(because=caller.because())
    return tf.reduce_mean(matches)
