"""Keras 3.0 and 3.1 train the weights of a layer that was made with `trainable=False`."""

from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument


def _freeze(call: Call) -> None:
    call.proceed()
    weight = argument(call, 0, "variable")
    if weight.trainable and not call.instance.trainable:
        call.note()
        weight.trainable = False


SHIMS = [
    Adapt(
        "keras.layers.Layer.frozen_weights",
        _freeze,
        wraps="keras.layers.Layer._track_variable",
        changed="3.0",
        versions=">=3,<3.2",
        for_old_code=True,
        reason="This release forgets trainable=False for the weights that a layer makes afterwards.",
        fix='pip install "keras>=3.2"',
    )
]
