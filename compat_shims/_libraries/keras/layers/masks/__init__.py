"""Keras 3 changed which layers pass a mask on, and how masks are merged."""

import ast
from typing import TYPE_CHECKING, Iterator

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared.layer_findings import changed_layers
from compat_shims.shim import Hazard, Step
from compat_shims.toolkit import keyword, literal

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_ID = "keras.layers.Layer.compute_mask"
# What code of doubtful age is warned of, where it starts a mask.
DOUBT = "Which layers pass a mask on"


def find(subject: "Subject") -> Iterator["Finding"]:
    yield from changed_layers(subject, _ID, "Embedding", _masks_zero, standalone="3.0", tf_keras="3.0")
    yield from changed_layers(subject, _ID, "Masking", standalone="3.0", tf_keras="3.0")


def _masks_zero(call: ast.Call) -> bool:
    return literal(keyword(call, "mask_zero")) in (True, 1)


SHIMS = [
    Step(
        _ID,
        f"{__name__}.old_masks:restore",
        of=OLD_LAYER,
        reason="Keras 3 changed which layers pass a mask on, and how masks are merged.",
        fix="compute the mask once, and pass it to each layer as mask=",
        versions=">=3",
    ),
    Hazard("keras", find, ">=3"),
]
