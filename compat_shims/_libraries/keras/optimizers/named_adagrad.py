"""Up to TensorFlow 2.2, tf.keras's optimizer named "adagrad" started from an empty accumulator, unlike the class."""

from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, resolve, set_argument


def start_empty(call: Call) -> Any:
    name, caller = argument(call, 0, "optimizer"), age.current()
    is_adagrad = isinstance(name, str) and name.lower() == "adagrad"
    if is_adagrad and caller.is_tf_keras_before("2.4", 'The first accumulator of "adagrad"'):
        call.note(because=caller.because())
        rate = 0.01 if caller.tensorflow.precedes("1.14") else 0.001
        set_argument(call, 0, "optimizer", resolve("keras.optimizers.Adagrad")(rate, initial_accumulator_value=0.0))
    return call.proceed()


SHIMS = [
    Adapt(
        "keras.Model.compile.adagrad",
        start_empty,
        wraps="keras.Model.compile",
        changed="2.4",
        reason='Before TensorFlow 2.3, the optimizer named "adagrad" started from an empty accumulator.',
        fix="pass Adagrad(initial_accumulator_value=0)",
        for_old_code=True,
        dates_code=False,
    ),
]
