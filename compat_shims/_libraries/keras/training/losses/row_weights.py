"""One weight for each sample, where the loss or the mask has a value for each of its steps or pixels.

Keras 3 lines such weights up with the last axis. That fails, or weighs the steps if they are as many as the samples.
"""

from typing import Any

from keras import ops

from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call, argument, set_argument


def of_losses(call: Call) -> Any:
    return _line_up(call, 1, argument(call, 0, "values"))


def of_mask(call: Call) -> Any:
    return _line_up(call, 0, argument(call, 1, "mask"))


def _line_up(call: Call, place: int, values: Any) -> Any:
    weights = argument(call, place, "sample_weight")
    if weights is None or not _shape(values):
        return call.proceed()
    weights = ops.convert_to_tensor(weights)
    rank = len(_shape(weights))
    missing = _shape(values)[rank:]
    if rank and missing not in ((), (1,)):
        caller = age.current()
        # From TensorFlow 2.2 on, only one axis was added.
        if caller.precedes("3.0", "The axis of sample_weight") and (len(missing) == 1 or caller.may_precede("2.4")):
            call.note(because=caller.because())
            set_argument(call, place, "sample_weight", weights[(..., *[None] * len(missing))])
    return call.proceed()


def _shape(values: Any) -> Any:
    """Empty if the rank is unknown."""
    shape = getattr(values, "shape", ())
    return () if getattr(shape, "rank", 0) is None else tuple(shape)
