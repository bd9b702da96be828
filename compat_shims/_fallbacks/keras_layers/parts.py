"""Initializers, regularizers and applications."""

from typing import Any

from compat_shims._fallbacks.keras_layers.arguments import take
from compat_shims.toolkit import Call


def initializer(call: Call) -> Any:
    """A weight's layer always chose its dtype, whatever the initializer had been given."""
    take(call, "dtype")
    take(call, "verify_shape")
    return call.proceed()


def l1_l2(l1: float = 0.01, l2: float = 0.01) -> Any:
    import keras

    return keras.regularizers.L1L2(l1=l1, l2=l2)


def regularizer_by_name(call: Call) -> Any:
    try:
        return call.proceed()
    except ValueError:
        if call.args != ("l1_l2",):
            raise
    call.note()
    return l1_l2()


def application(call: Call) -> Any:
    """keras_applications was handed the Keras modules to build with, of which only one set is left."""
    for key in ("backend", "layers", "models", "utils"):
        take(call, key)
    return call.proceed()
