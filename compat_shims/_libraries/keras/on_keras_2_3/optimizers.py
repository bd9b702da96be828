"""The optimizers of Keras 2.3, whose variables behave otherwise than those of 2.2."""

from typing import Any

import tensorflow as tf
from keras import backend as K

from compat_shims.toolkit import Call, is_running


def keep_moments(call: Call) -> Any:
    """A graph does not keep a variable alive. The loss lives as long as its model does."""
    optimizer = call.instance
    if optimizer.weights and is_running("tensorflow", ">=2"):
        call.note()
    updates = call.proceed()
    loss = call.kwargs.get("loss")
    if K.tensorflow_backend.is_symbolic(loss):
        vars(loss).setdefault("moments", []).append(optimizer.weights)
    return updates


def read_before_the_step(call: Call) -> Any:
    """Keras 2.3 raises the count of steps first, and reads it afterwards."""
    optimizer, era = call.instance, call.era()
    count = optimizer.iterations
    if not era.precedes("2.3") or not K.is_variable(count):
        return call.proceed()
    call.note(because=era.because())
    with K.tensorflow_backend.get_graph().as_default():
        before = tf.identity(count)

    def assign_add(amount: Any) -> Any:
        with tf.control_dependencies([before]):
            return count.assign_add(amount)

    before.assign_add = assign_add
    optimizer.iterations = before
    try:
        return call.proceed()
    finally:
        optimizer.iterations = count
        optimizer.weights = [count if each is before else each for each in optimizer.weights]
