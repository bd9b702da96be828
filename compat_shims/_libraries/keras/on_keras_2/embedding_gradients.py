"""Standalone Keras moved every row of an embedding at each step, and tf.keras only the rows in the batch."""

from typing import Any

import tensorflow as tf

from compat_shims._libraries.keras.shared.training_era import predates_standalone
from compat_shims.toolkit import Call


def apply_to_all_rows(call: Call) -> Any:
    era = call.era()
    if not predates_standalone(era, "2.4", f"What {type(call.instance).__name__} does to rows outside the batch"):
        return call.proceed()
    call.note(because=era.because())
    rows, variable, indices, *rest = call.args
    gradient = tf.math.unsorted_segment_sum(rows, indices, tf.shape(variable)[0])
    return call.instance._resource_apply_dense(gradient, variable, *rest, **call.kwargs)
