"""Finding the files that an import would load, without importing any."""

import os
import sys
from typing import Callable, Dict, List, NamedTuple, Optional, Sequence, Set, Tuple

from compat_shims._engine.dating.code import Code
from compat_shims._engine.process import state
from compat_shims._engine.syntax import sources


class Found(NamedTuple):
    """The files on the way to a dotted name, and the parts of the name that are left to look up in the last."""

    codes: List[Code]
    rest: List[str]


class Modules:
    """`folders_for` gives the folders in which a file's absolute imports are looked for."""

    def __init__(
        self, code_at: Callable[[str], Code], folders_for: Callable[[Code], Sequence[str]], within: str
    ) -> None:
        self._within = within
        self.code_at = code_at
        self._folders_for = folders_for
        self._children: Dict[Tuple[str, str], Tuple[Optional[str], bool]] = {}
        # Files that the program will have written by the time that it imports them.
        self.promised: Set[str] = set()

    def find(self, importer: Code, name: str) -> Optional[Found]:
        """None if the name is not in the program's own files."""
        parts = [part for part in name.split(".") if part]
        level = len(name) - len(name.lstrip("."))
        if level:
            folder = os.path.normpath(os.path.join(importer.file, *[os.pardir] * level))
            return self._along(os.path.dirname(folder), [os.path.basename(folder), *parts])
        if parts[0] in state.libraries.by_root or parts[0] == "compat_shims" or self._within not in ("", parts[0]):
            return None
        found = (self._along(folder, parts) for folder in self._folders_for(importer))
        return next(filter(None, found), None)

    def forget(self) -> None:
        """The program has made files since we looked."""
        self._children.clear()

    def _along(self, folder: str, parts: List[str]) -> Optional[Found]:
        codes: List[Code] = []
        depth = 0
        for index, part in enumerate(parts):
            file, is_folder = self._child(folder, part)
            if file:
                codes.append(self.code_at(file))
                depth = index + 1
            if not is_folder:
                break
            folder = os.path.join(folder, part)
        return Found(codes, parts[depth:]) if codes else None

    def _child(self, folder: str, name: str) -> Tuple[Optional[str], bool]:
        """The file of a module in a folder, and whether there may be modules below it."""
        if (folder, name) not in self._children:
            path = os.path.join(folder, name)
            is_folder = os.path.isdir(path)
            files = [os.path.join(path, "__init__.py")] * is_folder + [path + ".py"]
            file = next((each for each in files if each in self.promised or os.path.isfile(each)), None)
            self._children[folder, name] = file, is_folder and file != path + ".py"
        return self._children[folder, name]


def package_folder(file: str) -> Optional[str]:
    """The top-level package that holds a file."""
    top, folder = None, os.path.dirname(file)
    while os.path.isabs(folder) and os.path.exists(os.path.join(folder, "__init__.py")):
        top, folder = folder, os.path.dirname(folder)
        if top == folder:
            break
    return top


def own_folders_on_path() -> List[str]:
    folders = (os.path.abspath(each) for each in sys.path if isinstance(each, str))
    return [folder for folder in folders if not sources.is_installed(folder + os.sep)]


def module_names(file: str, folders: List[str]) -> List[str]:
    """The names that a file can be imported by, with these folders on the path."""
    stem = os.path.splitext(file)[0]
    prefixes = (os.path.join(folder, "") for folder in folders)
    return [stem[len(prefix) :].replace(os.sep, ".") for prefix in prefixes if stem.startswith(prefix)]
