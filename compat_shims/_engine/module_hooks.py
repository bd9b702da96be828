"""Attaching to a module object: a hook for missing names, and a class of its own where a hook is not enough."""

import sys

from compat_shims._engine import state
from compat_shims._engine.importlib_bootstrap import MissingNameHook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Tuple

    from compat_shims._engine.model.library import Library

ModuleType = type(sys)


def innermost(module: "Any", library: "Library") -> "Any":
    while library.inner_module and library.inner_module in vars(module):
        module = vars(module)[library.inner_module]
    return module


def watch_missing_names(module: "Any", library: "Library") -> None:
    if not isinstance(module, ModuleType):
        return
    # Wrappers cache what they find in themselves, and pass what they lack to the innermost module.
    module = innermost(module, library)
    if sys.version_info >= (3, 7) and not hasattr(type(module), "__getattr__"):
        real_hook = vars(module).get("__getattr__")
        if getattr(real_hook, "watches", None) is not module:
            state.set_attribute(module, "__getattr__", MissingNameHook(module, library, real_hook))
    elif not getattr(getattr(type(module), "__getattr__", None), "watches", None):
        real_hook = module.__getattr__ if hasattr(type(module), "__getattr__") else None
        own_class(module).__getattr__ = staticmethod(MissingNameHook(module, library, real_hook))


def own_class(module: "Any") -> "Any":
    """A subclass that this module alone has, on which descriptors can be set until `uninstall()`."""
    base = type(module)
    if "_compat_shims_base" in vars(base):
        return base
    members = {"__slots__": (), "__module__": base.__module__, "__reduce__": by_name, "_compat_shims_base": base}
    subclass = type(base.__name__, (base,), members)
    # A module wrapper's own __setattr__ would pass this on to the module inside.
    set_class = vars(object)["__class__"].__set__
    set_class(module, subclass)
    state.undo_steps.append(lambda: type(module) is subclass and set_class(module, base))
    return subclass


def by_name(module: "Any") -> "Tuple[Any, ...]":
    """cloudpickle and dill know how to pickle only modules of the exact built-in type."""
    from importlib import import_module

    return import_module, (module.__name__,)
