"""A mean counted every element of its values. Keras 3 counts each row once, however long it is."""

from typing import Any

import numpy as np
from keras import ops

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.training_era import is_standalone, predates
from compat_shims.toolkit import Call, argument, set_argument


def count_elements(call: Call) -> Any:
    values, weights = argument(call, 0, "values"), argument(call, 1, "sample_weight")
    shape = _shape(values)
    if not shape or hasattr(values, "flat_values"):
        return call.proceed()
    # A cross-entropy's ignore_class= leaves a mask, which Keras 3 reads only beside weights.
    mask = internals.keras_mask.get(values) if weights is None else None
    if mask is not None and tuple(mask.shape) == shape and _is_old(call, varies=False):
        weights = ops.cast(mask, call.instance.dtype)
        set_argument(call, 1, "sample_weight", weights)
    # The axes whose elements Keras 3 takes for one, and Keras 2 did not.
    if weights is None:
        axes = range(1, len(shape))
    else:
        weight_shape = _shape(weights)
        if weight_shape is None:
            return call.proceed()
        rank = len(weight_shape)
        axes = range(min(rank, 1), rank if 0 < rank < len(shape) - 1 else len(shape))
    if all(shape[axis] == 1 for axis in axes) or not _is_old(call, varies=None in shape[1:]):
        return call.proceed()
    if weights is None:
        set_argument(call, 0, "values", ops.reshape(values, [-1]))
    else:
        sizes, dtype = ops.shape(ops.convert_to_tensor(values)), call.instance.dtype
        for axis in axes:
            weights = ops.cast(weights, dtype) * ops.cast(sizes[axis], dtype)
        set_argument(call, 1, "sample_weight", weights)
    return call.proceed()


def _shape(values: Any) -> Any:
    """None if the rank is unknown."""
    if isinstance(values, (list, tuple)):
        return (len(values), *(_shape(values[0]) or ())) if values else (0,)
    shape = values.shape if hasattr(values, "shape") else np.shape(values)
    return None if getattr(shape, "rank", 0) is None else tuple(shape)


def _is_old(call: Call, varies: bool) -> bool:
    """Settled once for each metric, so that an eager loop does not pay for it."""
    state = vars(call.instance)
    if "_counts_elements" not in state:
        era = call.era()
        is_old = era.precedes("3.0") and not (is_standalone(era) and era.precedes("2.3"))
        if is_old and varies and is_standalone(era):
            predates(era, "2.3", "The average of a metric over batches of different lengths")
        if is_old:
            call.note(because=era.because())
        state["_counts_elements"] = is_old
    return bool(state["_counts_elements"])
