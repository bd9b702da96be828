"""A package's data files as `pkg_resources` found them, on `importlib.resources`."""

import atexit
import pkgutil
import sys
from contextlib import ExitStack
from importlib import import_module, resources
from pathlib import Path
from typing import Any, BinaryIO, List

from compat_shims._libraries.python.pkg_resources_module.distributions import get_distribution

__all__ = [
    "cleanup_resources",
    "declare_namespace",
    "resource_exists",
    "resource_filename",
    "resource_isdir",
    "resource_listdir",
    "resource_stream",
    "resource_string",
]


def _located(anchor: Any, name: str) -> Any:
    """`anchor` is a requirement, or the name of a package or of any module in it."""
    if not isinstance(anchor, str):
        folder: Any = Path(get_distribution(anchor).location)
    else:
        module = sys.modules.get(anchor) or import_module(anchor)
        package = module.__name__ if hasattr(module, "__path__") else module.__package__
        folder = resources.files(package) if package else Path(getattr(module, "__file__", "")).parent
    for part in filter(None, name.split("/")):
        folder = folder / part
    return folder


def resource_filename(package_or_requirement: Any, resource_name: str) -> str:
    found = _located(package_or_requirement, resource_name)
    if isinstance(found, Path):
        # Callers append a file's name to a folder that they asked for with its slash.
        return str(found) + ("/" if resource_name.endswith("/") else "")
    extracted = ExitStack()
    atexit.register(extracted.close)
    return str(extracted.enter_context(resources.as_file(found)))


def resource_stream(package_or_requirement: Any, resource_name: str) -> BinaryIO:
    return _located(package_or_requirement, resource_name).open("rb")


def resource_string(package_or_requirement: Any, resource_name: str) -> bytes:
    return _located(package_or_requirement, resource_name).read_bytes()


def resource_isdir(package_or_requirement: Any, resource_name: str) -> bool:
    return _located(package_or_requirement, resource_name).is_dir()


def resource_exists(package_or_requirement: Any, resource_name: str) -> bool:
    found = _located(package_or_requirement, resource_name)
    return found.is_file() or found.is_dir()


def resource_listdir(package_or_requirement: Any, resource_name: str) -> List[str]:
    return [each.name for each in _located(package_or_requirement, resource_name).iterdir()]


def cleanup_resources(force: bool = False) -> List[str]:
    """What was extracted from an archive is removed at exit. The answer lists the files that could not be removed."""
    return []


def declare_namespace(name: str) -> None:
    package = import_module(name)
    package.__path__ = pkgutil.extend_path(package.__path__, name)
