"""Letting Keras load the layers and functions of ours that it saved."""

from typing import Any, Dict

from compat_shims.toolkit import Call, argument

# A saved file can reach these and nothing else of ours.
_HOMES = {
    "keras2_hard_sigmoid": "layers.hard_sigmoid",
    "BatchSummed": "layers.activity_regularizers.batch_summed",
    "SideOutput": "layers.added_losses.side_outputs",
    "RawOperation": "files.raw_operation",
    "Merge": "layers.removed_layers.merge_layer",
    **dict.fromkeys(["CuDNNLSTM", "CuDNNGRU"], "layers.removed_layers.recurrent_layers"),
    **dict.fromkeys(["LocallyConnected1D", "LocallyConnected2D"], "layers.removed_layers.locally_connected"),
    **dict.fromkeys(["Highway", "MaxoutDense"], "layers.removed_layers.dense_variants"),
}


def retrieve(call: Call) -> Any:
    name, module = argument(call, 0, "name"), argument(call, 2, "module")
    if not str(module).startswith("compat_shims.") or name not in _HOMES:
        return call.proceed()
    return _load(name)


def functional_from_config(call: Call) -> Any:
    has_side_outputs = any(each.get("class_name") == "SideOutput" for each in argument(call, 1, "config")["layers"])
    model = call.proceed()
    if has_side_outputs:
        from compat_shims._libraries.keras.layers.added_losses import side_outputs

        side_outputs.reattach(model)
    return model


def named_in(description: str) -> Dict[str, Any]:
    return {name: _load(name) for name in _HOMES if f'"class_name": "{name}"' in description}


def _load(name: str) -> Any:
    from importlib import import_module

    return getattr(import_module("compat_shims._libraries.keras." + _HOMES[name]), name)
