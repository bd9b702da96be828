"""Since TensorFlow 2.4 a cross-entropy skips the last softmax or sigmoid, whichever it is, and takes its logits."""

from typing import Any

import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.shared import age, internals
from compat_shims.toolkit import Call

_SUBJECT = "A cross-entropy after the other kind of activation, or with from_logits=True after either,"


def of_matching_activation(call: Call) -> Any:
    output, from_logits, wanted = call.args[:3]
    if tf.is_symbolic_tensor(output) and (output.op.type == wanted or internals.keras_logits.get(output) is not None):
        caller = age.current()
        if caller.is_standalone_before("2.3"):
            call.note("Computing the cross-entropy from clipped probabilities.", because=caller.because())
            return output, from_logits
    if internals.keras_logits.get(output) is None or not (from_logits or _is_sigmoid(output) != (wanted == "Sigmoid")):
        return call.proceed()
    caller = age.current()
    if not caller.precedes_tensorflow_2_4(_SUBJECT):
        return call.proceed()
    call.note(because=caller.because())
    return output, from_logits


def _is_sigmoid(output: Any) -> bool:
    if tf.is_symbolic_tensor(output):
        return bool(output.op.type == "Sigmoid")
    return bool(np.allclose(output, tf.sigmoid(internals.keras_logits(output))))
