"""TimeDistributed merged the steps into the batch, and took its mask and activity penalty from the layer inside."""

import sys
from typing import Any

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims.shim import Step
from compat_shims.toolkit import Change


def _is_due(layer: Any, made: CodeAge) -> bool:
    return made.is_old and type(layer).call is sys.modules["keras"].layers.TimeDistributed.call


def inner_mask(change: Change, layer: Any, made: CodeAge) -> None:
    if _is_due(layer, made) and not made.precedes("2.2", ""):
        from compat_shims._libraries.keras.layers.distributed_layers import inner_layer

        inner_layer.take_mask(change, layer, made)


def inner_penalty(change: Change, layer: Any, made: CodeAge) -> None:
    if _is_due(layer, made):
        from compat_shims._libraries.keras.layers.distributed_layers import inner_layer

        inner_layer.add_penalty(change, layer)


def merge_steps(change: Change, layer: Any, made: CodeAge) -> None:
    if _is_due(layer, made):
        from compat_shims._libraries.keras.layers.distributed_layers import merged_steps

        merged_steps.restore(change, layer, made)


SHIMS = [
    Step(
        "keras.layers.TimeDistributed.merged_steps",
        merge_steps,
        of=OLD_LAYER,
        reason="TimeDistributed ran its layer once for all steps, and split the result by the declared shape.",
        fix="merge the batch and the steps with keras.ops.reshape, call the layer, and reshape back",
        versions=">=3",
    ),
    Step(
        "keras.layers.TimeDistributed.inner_mask",
        inner_mask,
        of=OLD_LAYER,
        reason="TimeDistributed passed on the mask that its layer made.",
        fix="compute the mask yourself, and pass it to each layer as mask=",
        versions=">=3",
    ),
    Step(
        "keras.layers.TimeDistributed.inner_penalty",
        inner_penalty,
        of=OLD_LAYER,
        reason="The activity_regularizer of a layer under TimeDistributed counted in the loss.",
        fix="give the regularizer to TimeDistributed itself",
        versions=">=3",
    ),
]
