"""What the installed distribution that holds a package requires."""

import os
from contextlib import suppress
from typing import List

from compat_shims._engine.dating.declared.formats import Line
from compat_shims._engine.process import state


def requirements_of(folder: str, package: str) -> List[Line]:
    """importlib.metadata would parse the file list of every distribution to find the one."""
    likeliest_first = sorted(
        _metadata_folders(folder), key=lambda name: not name.lower().startswith(package.lower() + "-")
    )
    for name in likeliest_first:
        path = os.path.join(folder, name)
        if _holds(path, package):
            return [Line(path, 0, requirement) for requirement in _requires(path)]
    return []


@state.cached
def _metadata_folders(folder: str) -> List[str]:
    with suppress(OSError):
        return sorted(name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))
    return []


def _holds(path: str, package: str) -> bool:
    packages = _read(path, "top_level.txt").split()
    record = "" if packages else "\n" + _read(path, "RECORD")
    return package in packages or f"\n{package}/" in record or f"\n{package}.py," in record


def _requires(path: str) -> List[str]:
    headers = _read(path, "METADATA").partition("\n\n")[0].split("\n")
    declared = [line.partition(":")[2].strip() for line in headers if line.startswith("Requires-Dist:")]
    return declared or _read(path, "requires.txt").partition("\n[")[0].split()


def _read(folder: str, name: str) -> str:
    with suppress(OSError), open(os.path.join(folder, name), encoding="utf-8", errors="replace") as file:
        return file.read()
    return ""
