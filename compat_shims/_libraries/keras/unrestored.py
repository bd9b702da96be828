"""Rare arguments whose old numbers we do not restore, and which old code is warned of."""

from functools import partial
from typing import Any, Callable

from compat_shims._libraries.keras.shared import age
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, warn

Test = Callable[[Call, age.CodeAge], bool]


def _is_for_tensorflow_1(caller: age.CodeAge) -> bool:
    return caller.is_tf_keras and caller.is_before("2.3", "")


def _is_not_averaged(call: Call, caller: age.CodeAge) -> bool:
    return argument(call, 1, "reduction") in ("none", "sum") and _is_for_tensorflow_1(caller)


def _is_adagrad(call: Call, caller: age.CodeAge) -> bool:
    name = argument(call, 0, "optimizer")
    return isinstance(name, str) and name.lower() == "adagrad" and _is_for_tensorflow_1(caller)


def _returns_stacked_states(call: Call, caller: age.CodeAge) -> bool:
    cell = argument(call, 0, "cell")
    is_stacked = isinstance(cell, (list, tuple)) or hasattr(cell, "cells")
    return is_stacked and bool(argument(call, 2, "return_state")) and caller.is_before("2.4", "")


def _is_dilated(call: Call, caller: age.CodeAge) -> bool:
    rate = call.kwargs.get("dilation_rate", 1)
    return (rate != 1 if isinstance(rate, int) else set(rate) != {1}) and caller.is_old


def _is_adjusted(call: Call, caller: age.CodeAge) -> bool:
    return bool(argument(call, 1, "num_regressors")) and caller.is_old


def _warn_if(test: Test, call: Call) -> Any:
    if test(call, age.current()):
        warn(
            call.shim.id,
            f"{call.shim.reason} That is not restored, so the numbers differ. Lasting fix: {call.shim.fix}",
        )
    return call.proceed()


def _unrestored(name: str, part: str, test: Test, changed: str, reason: str, fix: str) -> Adapt:
    entry: Any = {"wraps": name, "changed": changed, "reason": reason, "fix": fix, "fidelity": "approximate"}
    return Adapt(f"{name}.{part}", partial(_warn_if, test), for_old_code=True, dates_code=False, **entry)


SHIMS = [
    _unrestored(
        "keras.losses.Huber",
        "reduction",
        _is_not_averaged,
        "2.3",
        "In TensorFlow 1, Huber had a value for each element, and now has the mean of each row.",
        "multiply the loss by the length of the last axis",
    ),
    _unrestored(
        "keras.Model.compile",
        "adagrad",
        _is_adagrad,
        "2.3",
        'In TensorFlow 1, the optimizer named "adagrad" started from an empty accumulator.',
        "pass Adagrad(initial_accumulator_value=0)",
    ),
    _unrestored(
        "keras.layers.RNN",
        "stacked_states",
        _returns_stacked_states,
        "2.4",
        "Stacked cells returned their states as one flat list, and now as a list for each cell.",
        "unpack the states cell by cell",
    ),
    _unrestored(
        "keras.layers.Conv3DTranspose",
        "dilation",
        _is_dilated,
        "3.0",
        "Keras 2 ignored Conv3DTranspose's dilation_rate= in the convolution itself.",
        "remove dilation_rate=",
    ),
    _unrestored(
        "keras.metrics.R2Score",
        "num_regressors",
        _is_adjusted,
        "3.0",
        "Keras 2 adjusted R2Score by the number of values, and not of samples.",
        "expect today's value, which is the usual one",
    ),
]
