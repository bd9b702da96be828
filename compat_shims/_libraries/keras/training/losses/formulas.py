"""The losses whose formula tf.keras had in another form."""

import inspect
import sys
from typing import Any

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import around, passed_on
from compat_shims.toolkit import Call, argument, require, warn


def cosine_sign(call: Call) -> Any:
    """It was the cosine itself in TensorFlow 1.14 and 1.15, and its negative before and since."""
    caller = age.current()
    tensorflow = caller.tensorflow
    if not caller.is_tf_keras_before("2.3") or tensorflow.precedes("1.14") or tensorflow.follows("2.0"):
        return call.proceed()
    if tensorflow.follows("1.14") and tensorflow.precedes("2.0"):
        call.note(because=caller.because())
        with passed_on():
            return -inspect.unwrap(call.function)(*call.args, **call.kwargs)
    warn(
        "cosine_similarity",
        "The cosine loss of tf.keras had the other sign in TensorFlow 1.14 and 1.15, and this code may or may not be "
        "for those. Using the negative cosine, as all other releases do. To settle it, add a comment such as "
        "`# compat-shims: tensorflow==1.15.5` or `# compat-shims: tensorflow<1.14`.",
    )
    return call.proceed()


def huber_by_element(call: Call) -> None:
    """The mean over all values is the same either way."""
    call.proceed()
    caller = age.current()
    if call.instance.reduction in ("none", "sum", None) and caller.is_tf_keras_before("2.3", "Huber's reduction="):
        call.note(because=caller.because())
        around(call.instance, "call", _with_last_axis)


def _with_last_axis(compute: Any, y_true: Any, y_pred: Any) -> Any:
    tf = require("tensorflow")
    if len(y_true.shape) != len(y_pred.shape):
        # One of them is a column, and so has the axis already.
        return compute(y_true, y_pred)
    return compute(tf.expand_dims(y_true, -1), tf.expand_dims(y_pred, -1))


def lacks_epsilon(caller: age.CodeAge) -> bool:
    """From TensorFlow 1.14 and Keras 2.3 on, the binary cross-entropy added epsilon inside each logarithm."""
    if caller.tensorflow.precedes("1.14"):
        return True
    doubt = "The binary cross-entropy of a probability near 0 or 1"
    return caller.is_standalone_before("2.4", doubt) and caller.may_precede("2.3")


def binary_crossentropy(call: Call) -> Any:
    from keras.src.legacy import backend as legacy_backend

    tf, caller = require("tensorflow"), age.current()
    if argument(call, 2, "from_logits") or not caller.is_old:
        return call.proceed()
    output = tf.convert_to_tensor(argument(call, 1, "output"))
    find_logits = internals.get_logits(sys.modules[call.function.__module__])
    if not output.dtype.is_floating or find_logits(output, False, "Sigmoid", "binary_crossentropy")[1]:
        return call.proceed()
    if lacks_epsilon(caller):
        return call.proceed()
    call.note(because=caller.because())
    with passed_on():
        return legacy_backend.binary_crossentropy(tf.cast(argument(call, 0, "target"), output.dtype), output)
