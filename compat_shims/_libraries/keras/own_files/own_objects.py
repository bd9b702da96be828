"""Letting Keras load the layers and functions of ours that it saved."""

import re
from importlib import import_module
from typing import Any, Dict

from compat_shims.toolkit import Call, argument, resolve

# Besides the stand-ins for Keras's own classes, a saved file can reach these and nothing else of ours.
_HOMES = {
    "keras2_hard_sigmoid": "layers.hard_sigmoid",
    "BatchAveraged": "layers.activity_regularizers.batch_summed",
    "BatchSummed": "layers.activity_regularizers.batch_summed",
    "SideOutput": "layers.added_losses.side_outputs",
    "RawOperation": "files.raw_operation",
    "Merge": "layers.removed_layers.merge_layer",
    **dict.fromkeys(["TFOpLambda", "SlicingOpLambda"], "tensors.op_layers"),
    **dict.fromkeys(["CuDNNLSTM", "CuDNNGRU"], "layers.removed_layers.recurrent_layers"),
    **dict.fromkeys(["LocallyConnected1D", "LocallyConnected2D"], "layers.removed_layers.locally_connected"),
    **dict.fromkeys(["Highway", "MaxoutDense"], "layers.removed_layers.dense_variants"),
}
_MODULES_OF_STAND_INS = r"compat_shims\.(saved\.(tensorflow\.)?keras|_fallbacks)(\.[a-zA-Z]\w*)*"


def retrieve(call: Call) -> Any:
    name, module = argument(call, 0, "name"), str(argument(call, 2, "module"))
    found = _load(name) if module.startswith("compat_shims.") and name in _HOMES else _stand_in(module, name)
    if found is None:
        return call.proceed()
    call.note()
    return found


def regularizer(call: Call) -> Any:
    """Keras's earlier releases look for one only among their own."""
    saved = argument(call, 0, "config")
    if not (isinstance(saved, dict) and str(saved.get("module")).startswith("compat_shims.")):
        return call.proceed()
    return resolve("keras.saving.deserialize_keras_object")(saved)


def reattach(call: Call) -> Any:
    has_side_outputs = any(each.get("class_name") == "SideOutput" for each in argument(call, 1, "config")["layers"])
    model = call.proceed()
    if has_side_outputs:
        from compat_shims._libraries.keras.layers.added_losses import side_outputs

        side_outputs.reattach(model)
    return model


def named_in(description: str) -> Dict[str, Any]:
    return {name: _load(name) for name in _HOMES if f'"class_name": "{name}"' in description}


def _load(name: str) -> Any:
    return getattr(import_module("compat_shims._libraries.keras." + _HOMES[name]), name)


def _stand_in(module: str, name: str) -> Any:
    found = getattr(import_module(module), name, None) if re.fullmatch(_MODULES_OF_STAND_INS, module) else None
    is_ours = isinstance(found, type) and found.__module__.startswith("compat_shims.")
    return found if is_ours and hasattr(found, "from_config") else None
