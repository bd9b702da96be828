"""Getting a supplied module through the import system."""

import sys
from importlib.machinery import ModuleSpec
from typing import Any

from compat_shims._engine.patching.module_classes import own_class
from compat_shims._engine.patching.supplied_modules import SuppliedModule
from compat_shims._engine.patching.supplying import first_supplied
from compat_shims._engine.process import names, state


def spec_for(name: str, value: Any) -> ModuleSpec:
    """A spec that puts a module, or a view of a real one, in `sys.modules` under this name."""
    if not (names.is_supplied(value) and value.__name__ == name):
        public_names = value.__public_names__ if names.is_supplied(value) else None
        value = SuppliedModule(name, value.__sources__ if public_names else [value], first_supplied, public_names)
    parent, _, child = name.rpartition(".")
    if parent and not names.is_supplied(sys.modules[parent]):
        _keep_off_parent(sys.modules[parent])
    state.session.journal.on_undo(lambda: sys.modules.get(name) is value and sys.modules.pop(name))
    return ModuleSpec(name, _Loader(value), is_package=True)  # type: ignore[arg-type]


class _Loader:
    def __init__(self, module: Any) -> None:
        self.module = module

    def create_module(self, spec: ModuleSpec) -> Any:
        return self.module

    def exec_module(self, module: Any) -> None:
        """It has no code of its own."""


def _keep_off_parent(parent: Any) -> None:
    """Import sets a module on its parent, where probes would find it and it could replace a real attribute."""
    subclass = own_class(parent)

    def __setattr__(self: Any, name: str, value: Any) -> None:
        if not names.is_supplied(value):
            subclass._compat_shims_base.__setattr__(self, name, value)

    subclass.__setattr__ = __setattr__
