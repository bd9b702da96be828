"""Deriving, from the installed TensorFlow, every name that means something else in tf.compat.v1."""

import sys
from types import FunctionType, ModuleType
from typing import Any, Dict

from compat_shims._libraries.tensorflow.v1._public_names import TAKEN_FROM_KERAS


def derive(module_name: str, module: Any) -> Dict[str, Any]:
    twin = sys.modules["tensorflow"].compat.v1
    for part in module_name.split(".")[1:]:
        twin = getattr(twin, "__dict__", {}).get(part)
    if not _is_module(twin):
        return {}
    olds = vars(twin)
    shared = [(name, new) for name, new in list(vars(module).items()) if name in olds and not name.startswith("_")]
    return {name: olds[name] for name, new in shared if _differs(name, olds[name], new)}


def _differs(name: str, old: Any, new: Any) -> bool:
    if _is_module(old) or _is_module(new):
        # Modules are compared name by name, unless another package supplies the new one.
        is_foreign = not vars(new).get("__name__", "").endswith("._api.v2." + name)
        return name in (*TAKEN_FROM_KERAS, "summary") and is_foreign
    if isinstance(old, FunctionType) and isinstance(new, FunctionType):
        # TensorFlow decorates some functions again between filling the one namespace and the other.
        return (old.__module__, old.__name__) != (new.__module__, new.__name__)
    return callable(old) and old is not new


def _is_module(value: Any) -> bool:
    """Unlike isinstance, this leaves lazy modules asleep."""
    return issubclass(type(value), ModuleType)
