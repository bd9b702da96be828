"""Classes and values that came with a later Keras 2, in the forms that the installed one has for them."""

import re
from typing import Any, Dict

from compat_shims._libraries.keras.newer_files import options
from compat_shims._libraries.keras.newer_files.installed import is_standalone, keras

_SCALED = re.compile(r"(Glorot|He|Lecun)(Normal|Uniform)$")
_SCALINGS = {"Glorot": (1.0, "fan_avg"), "He": (2.0, "fan_in"), "Lecun": (1.0, "fan_in")}


def of_object(saved: Dict[str, Any]) -> Dict[str, Any]:
    """Its class_name and config."""
    name, config = saved["class_name"], saved["config"]
    scaled = _SCALED.match(name)
    if scaled and not hasattr(keras.initializers, name):
        scale, mode = _SCALINGS[scaled.group(1)]
        distribution = "uniform" if scaled.group(2) == "Uniform" else "truncated_normal"
        name, config = "VarianceScaling", {**config, "scale": scale, "mode": mode, "distribution": distribution}
    elif name in ("L1", "L2") and not hasattr(keras.regularizers, name):
        name = "L1L2"
    elif name == "Bidirectional" and "backward_layer" not in options.accepted_by(keras.layers.Bidirectional):
        config = _with_one_layer(config)
    return {"class_name": name, "config": _in_standalone(name, dict(config)) if is_standalone else config}


def _with_one_layer(config: Dict[str, Any]) -> Dict[str, Any]:
    """The wrapper makes the backward layer itself, and decides what both give at masked steps."""
    config = {**config, "layer": _without(config["layer"], "zero_output_for_mask")}
    mirrored = [
        _without(config[key], "zero_output_for_mask", "name", "go_backwards")["config"]
        for key in ("layer", "backward_layer")
        if config.get(key)
    ]
    if without_ids(mirrored[0]) == without_ids(mirrored[-1]):
        config.pop("backward_layer", None)
    return config


def _without(layer: Dict[str, Any], *keys: str) -> Dict[str, Any]:
    return {**layer, "config": {key: value for key, value in layer["config"].items() if key not in keys}}


def without_ids(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_ids(each) for key, each in value.items() if key != "shared_object_id"}
    return list(map(without_ids, value)) if isinstance(value, list) else value


def _in_standalone(name: str, config: Dict[str, Any]) -> Dict[str, Any]:
    if name == "VarianceScaling" and config.get("distribution") == "truncated_normal":
        config["distribution"] = "normal"
    if name == "BatchNormalization" and isinstance(config.get("axis"), list) and len(config["axis"]) == 1:
        config["axis"] = config["axis"][0]
    return config
