"""What the layers of the ready-made models were called, and pairing a file's layers with a model's."""

import re
from typing import Any, Dict, List, Optional

from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims.toolkit import Change

# On a layer that has been given its old name.
TODAYS_NAME = "compat_shims_todays_name"
OLD_EPSILON, TODAYS_EPSILON = 1e-3, 1.001e-5

_ENDS_OF_RESNET = {"conv1_conv": "conv1", "conv1_bn": "bn_conv1", "predictions": "fc1000"}
_BRANCHES = ("1", "2a", "2b", "2c")
_PARTS_OF_MOBILENET_V3 = {
    "add": "Add",
    "depthwise_pad": "depthwise/pad",
    "squeeze_excite_avg_pool": "squeeze_excite/AvgPool",
    **{f"squeeze_excite_{part}": "squeeze_excite/" + part.capitalize() for part in ("conv", "conv_1", "relu", "mul")},
}


def in_resnet(name: str) -> Optional[str]:
    """None for a layer whose name was automatic."""
    found = re.fullmatch(r"conv([2-5])_block([1-6])_([0-3])_(conv|bn)", name)
    if found:
        stage, block, branch, kind = found.groups()
        return f"{'res' if kind == 'conv' else 'bn'}{stage}{'abcdef'[int(block) - 1]}_branch{_BRANCHES[int(branch)]}"
    return name if name in ("conv1_pad", "pool1_pad") else _ENDS_OF_RESNET.get(name)


def in_mobilenet_v3(name: str) -> str:
    if name.endswith("_bn"):
        return in_mobilenet_v3(name[: -len("_bn")]) + "/BatchNorm"
    found = re.fullmatch(r"(expanded_conv(?:_\d+)?)_(.+)", name)
    if found:
        block, part = found.groups()
        return f"{block}/{_PARTS_OF_MOBILENET_V3.get(part, part)}"
    return name if name.endswith("_pool") else name.capitalize()


def of_old_resnet(
    change: Change, model: Any, saved: List[str], writer: Optional[CodeAge], renamed: Dict[str, str]
) -> None:
    layers = {layer.name: layer for layer in model.layers}
    if "conv1_conv" not in layers or "conv1_bn" not in layers or (writer and not writer.may_precede("2.4")):
        return
    for new, layer in layers.items():
        old = in_resnet(new)
        if old and old in saved and old not in layers and new not in saved:
            change.note()
            renamed[old] = new
            if new.endswith("_bn"):
                # The weights are only right with the epsilon that they were trained with.
                layer.epsilon = OLD_EPSILON


def of_todays_file(
    change: Change, model: Any, saved: List[str], writer: Optional[CodeAge], renamed: Dict[str, str]
) -> None:
    for layer in model.layers:
        name = vars(layer).get(TODAYS_NAME)
        if name in saved and layer.name not in saved:
            change.note()
            renamed[name] = layer.name
            if name.endswith("_bn") and layer.name == in_resnet(name):
                layer.epsilon = TODAYS_EPSILON
