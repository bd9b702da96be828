"""LeakyReLU took a slope below zero. With -1 it is the absolute value."""

from typing import Any

from compat_shims._libraries.keras.shared.user_objects import is_number
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, set_argument


def slope_below_zero(call: Call) -> Any:
    key = "alpha" if "alpha" in call.kwargs else "negative_slope"
    slope = argument(call, 0, key)
    if not is_number(slope) or slope >= 0:
        return call.proceed()
    call.note()
    set_argument(call, 0, key, 0.0)
    call.proceed()
    call.instance.negative_slope = slope


SHIMS = [
    Adapt(
        "keras.layers.LeakyReLU.slope_below_zero",
        slope_below_zero,
        wraps="keras.layers.LeakyReLU",
        changed="3.0",
        reason="Keras 3 refuses a slope below zero.",
        fix="call keras.ops.leaky_relu with that slope",
        symptom="The negative_slope value of a Leaky ReLU layer cannot be None or negative value",
    ),
]
