"""Finding a library's topics. A module or package with a `SHIMS` list is one, and any other package is a group."""

import os
from importlib import import_module
from typing import Callable, Iterator

from compat_shims._engine.reporting import log


def read(name: str, add: Callable[[object], None]) -> None:
    with log.contained("the catalog file " + name):
        module = import_module(name)
        if hasattr(module, "SHIMS") or not hasattr(module, "__path__"):
            for entry in module.SHIMS:
                add(entry)
        else:
            for member in _members(module.__path__[0]):
                read(f"{name}.{member}", add)


def _members(folder: str) -> Iterator[str]:
    for entry in sorted(os.listdir(folder)):
        stem, _, ending = entry.partition(".")
        if stem[:1].isalpha() and stem != "shared":
            if ending == "py" or os.path.exists(os.path.join(folder, entry, "__init__.py")):
                yield stem
