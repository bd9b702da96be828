"""Choosing the files that `check` and `fix` work on."""

import os
from glob import escape, glob
from typing import Dict, Iterable, Iterator, List

_SKIPPED_FOLDERS = ("__pycache__", "site-packages", "node_modules")
_ENVIRONMENT_MARKS = """pyvenv.cfg conda-meta bin/activate_this.py Scripts/activate_this.py [lL]ib/site-packages
    lib/python*/site-packages lib/python*/orig-prefix.txt""".split()
_SOURCE_FILES = (".py", ".ipynb")


class Selection:
    """The files named, and the .py and .ipynb files in the folders named, each once.

    `left_out` maps what a user might expect to be among them to the reason that it is not.
    """

    def __init__(self, paths: Iterable[str]) -> None:
        paths = list(paths)
        self.left_out: Dict[str, str] = {}
        self._named = [os.path.realpath(path) for path in paths]
        found: Dict[str, str] = {}
        for path in paths:
            for file in self._walk(path) if os.path.isdir(path) else [path]:
                found.setdefault(os.path.realpath(file), os.path.normpath(file))
        self.files = list(found.values())

    def _walk(self, top: str) -> Iterator[str]:
        unlisted: List[OSError] = []
        for folder, subfolders, files in os.walk(top, onerror=unlisted.append):
            shown = (name for name in sorted(subfolders) if not name.startswith(".") and name not in _SKIPPED_FOLDERS)
            subfolders[:] = [name for name in shown if self._admits(os.path.join(folder, name))]
            sources = (os.path.join(folder, name) for name in sorted(files) if name.lower().endswith(_SOURCE_FILES))
            yield from filter(self._admits, sources)
        # Reading these fails in turn, and is reported.
        yield from (error.filename for error in unlisted)

    def _admits(self, path: str) -> bool:
        if os.path.islink(path) and os.path.exists(path) and not self._is_named(os.path.realpath(path)):
            reason = "This link leads out of the folders that were named, so its target is left alone."
        elif os.path.isdir(path) and _is_environment(path):
            reason = "This folder is a Python environment, and is left alone."
        else:
            return True
        self.left_out[os.path.normpath(path)] = reason
        return False

    def _is_named(self, path: str) -> bool:
        inside = (path[len(each) :] for each in self._named if (path + os.sep).startswith(os.path.join(each, "")))
        # A link must not be a way into an installed package.
        return any(set(_SKIPPED_FOLDERS).isdisjoint(rest.split(os.sep)) for rest in inside)


def _is_environment(folder: str) -> bool:
    """virtualenv wrote no pyvenv.cfg until 2020."""
    is_activated = all(os.path.exists(os.path.join(folder, "bin", name)) for name in ("activate", "python"))
    return is_activated or any(glob(os.path.join(escape(folder), mark)) for mark in _ENVIRONMENT_MARKS)
