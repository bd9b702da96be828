"""Keras 2 listed the trainable weights of a layer's parts first. Keras 3 lists part after part."""

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims.shim import Adapt, Step

_REASON = "A layer that is made of layers listed all its trainable weights first."

SHIMS = [
    Step(
        "keras.layers.Layer.get_weights",
        f"{__name__}.old_order:restore",
        of=OLD_LAYER,
        reason=_REASON,
        fix="read each weight from the layer that owns it",
        versions=">=3",
    ),
    Adapt(
        "keras.layers.Layer.set_weights",
        f"{__name__}.old_order:set_by_shapes",
        changed="3.0",
        reason=_REASON,
        fix="move weights between versions with save_weights and load_weights",
        for_old_code=True,
        symptom="is not compatible with provided weight shape",
    ),
]
