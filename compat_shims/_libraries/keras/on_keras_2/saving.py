"""Files that an old program writes on Keras 2."""

import sys
from typing import Any, Dict

from compat_shims._libraries.keras.dialect import runs_on_tf_keras
from compat_shims._libraries.keras.files import formats
from compat_shims._libraries.keras.layers import hard_sigmoid
from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call, argument, name_positionals


def as_hdf5(call: Call) -> Any:
    path = formats.path_of(argument(call, int(call.instance is None), "filepath"))
    is_open = path and not path.endswith(formats.HDF5_NAMES) and "save_format" not in call.kwargs
    if is_open and age.current().is_standalone_before("2.4"):
        call.note(because=age.current().because())
        call.kwargs["save_format"] = "h5"
        if call.shim.wraps.endswith(".save"):
            name_positionals(call, ("filepath", "overwrite", "include_optimizer"))
    return call.proceed()


def describe_for_keras_3(call: Call) -> Any:
    """Both engines read what this leaves in the same way."""
    metadata = call.proceed()
    if runs_on_tf_keras():
        _mend(call, metadata.get("model_config"))
    return metadata


def _mend(call: Call, part: Any) -> None:
    for each in part.values() if isinstance(part, dict) else part if isinstance(part, (list, tuple)) else ():
        _mend(call, each)
    config = part.get("config") if isinstance(part, dict) else None
    if not isinstance(config, dict) or not hasattr(sys.modules["keras"].layers, str(part.get("class_name"))):
        return
    defaults: Dict[str, int] = {"time_major": False}
    if part["class_name"].startswith(formats.UNGROUPED_LAYERS):
        defaults["groups"] = 1
    for key, default in defaults.items():
        if config.get(key) == default:
            call.note(f"Leaving {key}= out of the file, as it has its default.")
            del config[key]
    for key in ("activation", "recurrent_activation"):
        if config.get(key) == "hard_sigmoid":
            call.note("Saving hard_sigmoid as layers that give its slope of 0.2 in Keras 3.")
            config[key] = hard_sigmoid.as_layers()


def read_hard_sigmoid(call: Call) -> Any:
    if hard_sigmoid.is_as_layers(argument(call, 0, "identifier")):
        call.note()
        call.args, call.kwargs = ("hard_sigmoid",), {}
    return call.proceed()
