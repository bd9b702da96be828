"""The targets that Keras 2 gave to a metric function."""

import functools
import inspect
from typing import Any

from keras import ops

from compat_shims._libraries.keras.shared.compiling import as_column


def with_old_targets(metric: Any) -> Any:
    """They were floats, and one-dimensional ones came as a column."""
    if not inspect.isfunction(metric):
        return metric

    @functools.wraps(metric)
    def measure(y_true: Any, y_pred: Any) -> Any:
        return metric(as_column(ops.cast(y_true, "float32"), y_pred), y_pred)

    return measure
