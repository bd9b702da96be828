"""Giving one module a class of its own, where a `__getattr__` is not enough."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any, Tuple

from compat_shims._engine.process import state


def own_class(module: Any) -> Any:
    """A subclass that this module alone has, on which descriptors can be set until `uninstall()`."""
    base = type(module)
    if "_compat_shims_base" in vars(base):
        return base
    members = {"__slots__": (), "__module__": base.__module__, "__reduce__": by_name, "_compat_shims_base": base}
    if sys.version_info >= (3, 14) and base.__getattribute__ is ModuleType.__getattribute__:
        # Where a class inherits this method, a line that has run once reads the module's dict and skips descriptors.
        members["__getattribute__"] = partial(base.__getattribute__)
    subclass = type(base.__name__, (base,), members)
    # A module wrapper's own __setattr__ would pass this on to the module inside.
    set_class = vars(object)["__class__"].__set__
    set_class(module, subclass)
    state.session.journal.on_undo(lambda: type(module) is subclass and set_class(module, base))
    return subclass


def by_name(module: Any) -> Tuple[Any, ...]:
    """cloudpickle and dill know how to pickle only modules of the exact built-in type."""
    return import_module, (module.__name__,)
