"""Which files belong together, found without importing any."""

import os
import sys
from typing import Iterator, List, Optional

from compat_shims._runtime import sources
from compat_shims._runtime.facts import Facts


def package_folder(file: str) -> Optional[str]:
    """The top-level package that holds a file."""
    top, folder = None, os.path.dirname(file)
    while os.path.isabs(folder) and os.path.exists(os.path.join(folder, "__init__.py")):
        top, folder = folder, os.path.dirname(folder)
        if top == folder:
            break
    return top


def package_files(folder: str) -> Iterator[str]:
    """A package's modules, the shallowest first, without its tests and examples."""
    folders = [folder]
    for current in folders:
        for entry in sorted(os.listdir(current)):
            path = os.path.join(current, entry)
            if "test" in entry or entry.startswith("example"):
                continue
            if entry.endswith(".py"):
                yield path
            elif os.path.exists(os.path.join(path, "__init__.py")):
                folders.append(path)


def own_folders_on_path() -> List[str]:
    folders = (os.path.abspath(each) for each in sys.path if isinstance(each, str))
    return [folder for folder in folders if not sources.is_installed(folder + os.sep)]


def module_names(file: str, folders: List[str]) -> List[str]:
    """The names that a file can be imported by, with these folders on the path."""
    stem = os.path.splitext(file)[0]
    prefixes = (os.path.join(folder, "") for folder in folders)
    return [stem[len(prefix) :].replace(os.sep, ".") for prefix in prefixes if stem.startswith(prefix)]


def imported_files(file: str, facts: Facts, own_folders: List[str]) -> List[str]:
    """The files of the user's own that a file imports."""
    found = []
    for level, name in dict.fromkeys(facts.imports):
        if name.partition(".")[0] == "compat_shims":
            continue
        for folder in [os.path.normpath(os.path.join(file, *[".."] * level))] if level else own_folders:
            files = list(_along(folder, name))
            if files:
                found.extend(files)
                break
    return found


def _along(folder: str, name: str) -> Iterator[str]:
    for part in filter(None, name.split(".")):
        folder = os.path.join(folder, part)
        is_folder = os.path.isdir(folder)
        package = [os.path.join(folder, "__init__.py")] if is_folder else []
        yield from filter(os.path.isfile, (*package, folder + ".py"))
        if not is_folder:
            return
