"""The names that our stand-ins have in pickles and model files, which must not change when our files move.

A stand-in for `lib.old.Thing` is saved as `compat_shims.saved.lib.old.Thing`. No such modules are on the disk.
"""

import sys
from functools import partial
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any, Callable, Optional

from compat_shims._engine.process import names

PACKAGE = "compat_shims.saved"


class _Home(ModuleType):
    def __init__(self, name: str, find: Callable[[str], Any]) -> None:
        super().__init__(name)
        self.__path__ = []
        self.__find__ = find

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return self.__find__(attribute)


class Homes:
    """An importer for every module below `package`. `find(module, name)` gets a module's name without that part."""

    def __init__(self, package: str, find: Callable[[str, str], Any]) -> None:
        self._prefix = package + "."
        self._find = find

    def switch_on(self) -> None:
        """This outlasts `uninstall()`, as do the stand-ins that the program holds."""
        if self not in sys.meta_path:
            sys.meta_path.append(self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Optional[ModuleSpec]:
        return ModuleSpec(name, self, is_package=True) if name.startswith(self._prefix) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Home(spec.name, partial(self._find, spec.name[len(self._prefix) :]))

    def exec_module(self, module: ModuleType) -> None:
        """It has no code of its own."""

    def take_in(self, value: Any, full_name: str) -> None:
        """Have a function or class of ours go by this name, unless it has one already."""
        parent, _, attribute = full_name.rpartition(".")
        is_named = type(value) is FunctionType or issubclass(type(value), type)
        if is_named and parent and names.is_private(value.__module__ or ""):
            self.switch_on()
            spec = ModuleSpec(self._prefix + parent, None)
            home = sys.modules.setdefault(spec.name, self.create_module(spec))
            if vars(home).setdefault(attribute, value) is value:
                value.__module__, value.__qualname__ = spec.name, attribute
