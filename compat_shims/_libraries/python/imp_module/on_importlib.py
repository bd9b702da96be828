"""The `imp` module, on importlib."""

import os
import sys
import tokenize
from _imp import acquire_lock, is_builtin, is_frozen, lock_held, release_lock
from importlib import import_module, machinery, reload, util
from importlib.util import cache_from_source, source_from_cache
from types import ModuleType
from typing import Any, List, Optional, Sequence, Tuple

__all__ = [
    "C_BUILTIN",
    "C_EXTENSION",
    "PKG_DIRECTORY",
    "PY_COMPILED",
    "PY_FROZEN",
    "PY_SOURCE",
    "acquire_lock",
    "cache_from_source",
    "find_module",
    "get_magic",
    "get_suffixes",
    "get_tag",
    "is_builtin",
    "is_frozen",
    "load_compiled",
    "load_dynamic",
    "load_module",
    "load_package",
    "load_source",
    "lock_held",
    "new_module",
    "release_lock",
    "reload",
    "source_from_cache",
]

PY_SOURCE, PY_COMPILED, C_EXTENSION, PKG_DIRECTORY, C_BUILTIN, PY_FROZEN = 1, 2, 3, 5, 6, 7
Description = Tuple[str, str, int]


def new_module(name: str) -> ModuleType:
    return ModuleType(name)


def get_magic() -> bytes:
    return util.MAGIC_NUMBER


def get_tag() -> str:
    return sys.implementation.cache_tag


def get_suffixes() -> List[Description]:
    return [
        *((suffix, "rb", C_EXTENSION) for suffix in machinery.EXTENSION_SUFFIXES),
        *((suffix, "r", PY_SOURCE) for suffix in machinery.SOURCE_SUFFIXES),
        *((suffix, "rb", PY_COMPILED) for suffix in machinery.BYTECODE_SUFFIXES),
    ]


def find_module(name: str, path: Optional[Sequence[str]] = None) -> Tuple[Any, Optional[str], Description]:
    if path is None and is_builtin(name):
        return None, None, ("", "", C_BUILTIN)
    for folder in sys.path if path is None else path:
        stem = os.path.join(folder, name)
        if _package_file(stem):
            return None, stem, ("", "", PKG_DIRECTORY)
        for suffix, mode, kind in get_suffixes():
            file = stem + suffix
            if os.path.isfile(file):
                return tokenize.open(file) if kind == PY_SOURCE else open(file, mode), file, (suffix, mode, kind)
    if path is None and is_frozen(name):
        return None, None, ("", "", PY_FROZEN)
    raise ImportError(f"No module named {name!r}", name=name)


def load_module(name: str, file: Any, filename: str, details: Description) -> ModuleType:
    if details[2] in (C_BUILTIN, PY_FROZEN):
        return import_module(name)
    if details[2] == PKG_DIRECTORY:
        return load_package(name, filename)
    return {PY_SOURCE: load_source, PY_COMPILED: load_compiled, C_EXTENSION: load_dynamic}[details[2]](name, filename)


def load_source(name: str, pathname: str, file: Any = None) -> ModuleType:
    return _load(machinery.SourceFileLoader(name, pathname))


def load_compiled(name: str, pathname: str, file: Any = None) -> ModuleType:
    return _load(machinery.SourcelessFileLoader(name, pathname))


def load_dynamic(name: str, path: str, file: Any = None) -> ModuleType:
    return _load(machinery.ExtensionFileLoader(name, path))


def load_package(name: str, path: str) -> ModuleType:
    file = _package_file(path) if os.path.isdir(path) else path
    if file is None:
        raise ValueError(f"{path!r} is not a package")
    return load_compiled(name, file) if file.endswith(".pyc") else load_source(name, file)


def _package_file(folder: str) -> Optional[str]:
    return next(filter(os.path.isfile, (os.path.join(folder, "__init__" + end) for end in (".py", ".pyc"))), None)


def _load(loader: Any) -> ModuleType:
    """A module that is already loaded under the name runs again in place, as it did with `imp`."""
    spec: Any = util.spec_from_file_location(loader.name, loader.path, loader=loader)
    fresh = util.module_from_spec(spec)
    module = sys.modules.setdefault(loader.name, fresh)
    if module is not fresh:
        vars(module).update(vars(fresh))
    try:
        loader.exec_module(module)
    except BaseException:
        if module is fresh:
            sys.modules.pop(loader.name, None)
        raise
    return sys.modules[loader.name]
