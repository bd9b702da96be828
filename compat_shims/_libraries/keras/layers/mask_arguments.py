"""The second argument of `compute_mask` was called `mask`, and could be left out."""

from typing import Any

from compat_shims.shim import Adapt
from compat_shims.toolkit import Call


def optional_mask(call: Call) -> Any:
    if len(call.args) < 2 and "previous_mask" not in call.kwargs:
        call.note()
        call.kwargs["previous_mask"] = call.kwargs.pop("mask", None)
    return call.proceed()


SHIMS = [
    Adapt(
        "keras.layers.Layer.compute_mask.arguments",
        optional_mask,
        wraps="keras.layers.Layer.compute_mask",
        changed="3.0",
        reason="Its second argument is now previous_mask, and has no default.",
        fix="pass the mask, or None, by position",
        symptom="missing 1 required positional argument: 'previous_mask'",
        for_old_code=True,
    ),
]
