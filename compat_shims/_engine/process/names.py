"""Dotted names: their spellings, and what they refer to among the modules already loaded."""

import os
import sys
from functools import lru_cache
from types import ModuleType
from typing import Any, List, Mapping, Optional

from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import state


def in_full(name: str) -> str:
    """`tf.nn` as `tensorflow.nn`."""
    root, dot, rest = name.partition(".")
    return state.libraries.names_by_short.get(root, root) + dot + rest


def shortened(name: str) -> str:
    root, dot, rest = name.partition(".")
    library = state.libraries.get(root)
    return library.short + dot + rest if library and library.short and rest else name


def prefixes(name: str) -> List[str]:
    """`a.b.c` as `a`, `a.b` and `a.b.c`."""
    parts = name.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]


def public_names(name: str, file: Optional[str] = None) -> List[str]:
    """What the catalog may call `name`. Given a module's file, only the names that are true of that module."""
    for spelling in state.libraries.spellings if name.startswith(state.libraries.written_otherwise) else ():
        if name.startswith(spelling.written) and name[len(spelling.written) :][:1] in ("", "."):
            other = spelling.public + name[len(spelling.written) :]
            if not spelling.also:
                return public_names(other, file)
            if file is None or _lies_in_package(file, spelling.public.partition(".")[0]):
                return [name, *public_names(other, file)]
    return [name]


def of_module(module: Any) -> List[str]:
    namespace = vars(module)
    return namespace.get("__public_names__") or public_names(
        namespace.get("__name__", ""), namespace.get("__file__") or ""
    )


@lru_cache(maxsize=None)
def full_name(shim: Shim) -> str:
    return in_full(shim.id)


@lru_cache(maxsize=None)
def library_of(shim: Shim) -> Library:
    """The library whose versions the shim speaks of."""
    library = state.libraries[shim.library] if shim.library else state.library_of(full_name(shim))
    if library is None:
        raise LookupError(f"{shim.id} does not start with the name of a library")
    return library


def child_names(module: Any, attribute: str) -> List[str]:
    return [f"{name}.{attribute}" for name in of_module(module)]


def modules_named(name: str) -> List[Any]:
    return [sys.modules.get(name), *state.session.respelled.get(name, ())]


def peek_all(name: str, among: Optional[Mapping[str, List[Any]]] = None) -> List[Any]:
    """Each object that a name refers to, found without importing anything or running a lookup hook.

    There can be several, since some libraries load one file as two modules. `among` replaces the loaded modules.
    """
    found = modules_named(name) if among is None else among.get(name, [])
    found = [module for module in found if module is not None and not is_supplied(module)]
    parent, _, attribute = name.rpartition(".")
    for owner in peek_all(parent, among) if parent else ():
        for holder in owner.__mro__ if isinstance(owner, type) else (owner,):
            value = getattr(holder, "__dict__", {}).get(attribute, state.ABSENT)
            if value is not state.ABSENT:
                if not any(value is other for other in found):
                    found.append(value)
                break
    return found


def is_private(module_name: str) -> bool:
    """Whether it is one of our own modules that may move."""
    return module_name.startswith("compat_shims._")


def is_supplied(module: Any) -> bool:
    return is_module(module) and "__public_names__" in vars(module)


def is_module(value: Any) -> bool:
    """Unlike isinstance, this never wakes a lazy proxy by asking for its `__class__`."""
    return issubclass(type(value), ModuleType)


def _lies_in_package(file: str, package: str) -> bool:
    home = getattr(sys.modules.get(package), "__dict__", {}).get("__file__")
    return bool(home and file.startswith(os.path.dirname(home) + os.sep))
