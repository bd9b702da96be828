"""What the accuracy functions returned."""

from typing import Any

from keras import ops

from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call, argument


def binary(call: Call) -> Any:
    caller = age.current()
    matches = rounding(call)
    if not caller.is_old or not len(matches.shape):
        return matches
    call.note("binary_accuracy is the mean over the last axis.", because=caller.because())
    return ops.mean(matches, axis=-1)


def rounding(call: Call) -> Any:
    """This matters where a prediction may be outside 0 to 1, as when a regression reports its accuracy."""
    from keras.src.losses.loss import squeeze_or_expand_to_same_rank

    caller = age.current()
    if argument(call, 2, "threshold", 0.5) != 0.5 or not caller.is_standalone_before("2.3"):
        return call.proceed()
    call.note("Binary accuracy rounds the predictions.", because=caller.because())
    predictions = ops.convert_to_tensor(argument(call, 1, "y_pred"))
    targets = ops.cast(argument(call, 0, "y_true"), predictions.dtype)
    targets, predictions = squeeze_or_expand_to_same_rank(targets, predictions)
    return ops.cast(ops.equal(targets, ops.round(predictions)), "float32")


def top_k(call: Call) -> Any:
    matches, caller = call.proceed(), age.current()
    if not caller.is_standalone_before("2.3"):
        return matches
    call.note("The function gives the batch's mean, not a value for each sample.", because=caller.because())
    return ops.mean(matches)
