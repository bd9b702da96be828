"""The functions that keras.backend lost in Keras 3."""

from compat_shims._entries import Rule
from compat_shims.shim import Alias, Fallback

SHIMS = [
    Rule(
        "keras.backend",
        lambda name: Alias(name, "keras.src.legacy.backend." + name.rpartition(".")[2], removed="3.0", _dates_code=False),
        under=("keras.backend",),
    ),
    *(
        Fallback("keras.backend." + name, ".keras_backend.variables:" + name, removed="3.0")
        for name in ("get_value", "set_value")
    ),
]
