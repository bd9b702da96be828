"""Keras 2's Conv3DTranspose took a dilation rate, and did not use it."""

from compat_shims._libraries.keras.shared import age
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call


def ignore_dilation(call: Call) -> None:
    call.proceed()
    layer, caller = call.instance, age.current()
    if set(layer.dilation_rate) != {1} and caller.precedes("3.0", "Conv3DTranspose's dilation_rate="):
        call.note(because=caller.because())
        layer.dilation_rate = (1, 1, 1)


SHIMS = [
    Adapt(
        "keras.layers.Conv3DTranspose.dilation",
        ignore_dilation,
        wraps="keras.layers.Conv3DTranspose",
        changed="3.0",
        reason="Keras 2 ignored Conv3DTranspose's dilation_rate=.",
        fix="remove dilation_rate=",
        for_old_code=True,
        or_after="keras.models.load_model",
        dates_code=False,
    ),
]
