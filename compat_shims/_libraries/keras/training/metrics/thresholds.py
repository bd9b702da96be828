"""SensitivityAtSpecificity and its kin took the threshold nearest their target."""

from functools import partial
from typing import Any

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.any_engine import ops
from compat_shims._libraries.keras.shared.user_objects import is_kind
from compat_shims.toolkit import Call


def nearest_threshold(call: Call) -> None:
    call.proceed()
    metric, caller = call.instance, age.current()
    if not is_kind(metric, "RecallAtPrecision"):
        if caller.precedes("2.4", f"The threshold of {type(metric).__name__}"):
            call.note(because=caller.because())
            internals.find_max_under_constraint.override(metric, partial(_at_nearest, metric.value))


def _at_nearest(target: float, constrained: Any, dependent: Any, predicate: Any) -> Any:
    return dependent[ops().argmin(ops().abs(constrained - target))]
