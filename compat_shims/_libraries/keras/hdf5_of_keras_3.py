"""Keras 3 does not read back all that it writes into an HDF5 file: it knows no operations there, and drops axes."""

from importlib import import_module
from typing import Any, Dict, Optional

from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, is_running

_FAMILIES = ("numpy", "nn", "math", "linalg", "image")
# The other operations of `core` take functions, which a file must not get to call.
_OF_CORE = ("Cast", "ConvertToTensor", "Slice", "StopGradient", "Unstack")


def _operation(entry: Dict[str, Any], custom_objects: Any) -> Optional[Any]:
    """An operation and a layer may share a name such as `Add`. Only a layer says whether it is trainable."""
    import keras

    name, nodes = entry["class_name"], entry.get("inbound_nodes")
    if not nodes or not isinstance(nodes[0], dict) or "trainable" in entry["config"]:
        return None
    if keras.saving.get_registered_object(name, custom_objects) is not None:
        return None
    families = ("core",) if name in _OF_CORE else _FAMILIES
    classes = (getattr(import_module("keras.src.ops." + family), name, None) for family in families)
    return next((cls for cls in classes if isinstance(cls, type) and issubclass(cls, keras.Operation)), None)


class _KeepsAxis(Dict[str, Any]):
    def pop(self, key: str, *default: Any) -> Any:
        return None if key == "axis" else super().pop(key, *default)


def _would_drop(axis: Any) -> bool:
    if isinstance(axis, (list, tuple)):
        return len(axis) > 1 or isinstance(axis, tuple)
    return axis not in (None, -1) and is_running("keras", "<3.9")


def _read_entry(call: Call) -> Any:
    entry = argument(call, 0, "config")
    if not isinstance(entry, dict) or not isinstance(entry.get("config"), dict):
        return call.proceed()
    operation = _operation(entry, argument(call, 1, "custom_objects"))
    if operation is not None:
        call.note("Reading an operation between two layers.")
        return operation.from_config(entry["config"])
    if _would_drop(entry["config"].get("axis")):
        call.note("Keeping a layer's axis.")
        entry["config"] = _KeepsAxis(entry["config"])
    return call.proceed()


SHIMS = [
    Adapt(
        "keras.models.load_model.hdf5_of_keras_3",
        _read_entry,
        wraps="keras.src.legacy.saving.saving_utils.model_from_config",
        versions=">=3",
        reason="Keras 3 cannot read back the operations and some of the axes that it writes into an HDF5 file.",
        fix="save the model under a name that ends in .keras",
        symptom="Unknown layer: 'NotEqual'",
    )
]
