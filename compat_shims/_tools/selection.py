"""Choosing the files that `check` and `fix` work on."""

import os
import re
from glob import escape, glob
from typing import Dict, Iterable, Iterator, List

_INSTALLED_CODE = ("site-packages", "node_modules")
# Nobody expects these to be read, so they are left out without a word.
_KEPT_BY_TOOLS = ("__pycache__", ".git", ".hg", ".svn", ".ipynb_checkpoints")
_ENVIRONMENT_MARKS = """pyvenv.cfg conda-meta bin/activate_this.py Scripts/activate_this.py [lL]ib/site-packages
    lib/python*/site-packages lib/python*/orig-prefix.txt""".split()
_SOURCE_FILES = (".py", ".pyw", ".ipy", ".ipynb")
_PYTHON_SHEBANG = re.compile(rb"#![^\r\n]*(?:[/ ]i?python[\d.]*\b|\buv run\b)")
_LONGEST_SHEBANG = 256


class Selection:
    """The files named, and the Python files and notebooks in the folders named, each once.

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
            shown = (name for name in sorted(subfolders) if name not in _KEPT_BY_TOOLS)
            subfolders[:] = [name for name in shown if self._admits(os.path.join(folder, name))]
            sources = filter(_is_source, (os.path.join(folder, name) for name in sorted(files)))
            yield from filter(self._admits, sources)
        # Reading these fails in turn, and is reported.
        yield from (error.filename for error in unlisted)

    def _admits(self, path: str) -> bool:
        if os.path.islink(path) and os.path.exists(path) and not self._is_named(os.path.realpath(path)):
            reason = "This link leads out of the folders that were named, so its target is left alone."
        elif os.path.isdir(path) and _is_environment(path):
            reason = "This folder is a Python environment, and is left alone."
        elif os.path.isdir(path) and _is_set_apart(os.path.basename(path)):
            if not _holds_source(path):
                return False
            reason = "This folder is hidden or holds installed packages, so it is read only if you name it."
        else:
            return True
        self.left_out[os.path.normpath(path)] = reason
        return False

    def _is_named(self, path: str) -> bool:
        inside = (path[len(each) :] for each in self._named if (path + os.sep).startswith(os.path.join(each, "")))
        # A link must not be a way into an installed package.
        return any(set(_INSTALLED_CODE).isdisjoint(rest.split(os.sep)) for rest in inside)


def _is_set_apart(name: str) -> bool:
    return name.startswith(".") or name in _INSTALLED_CODE


def _holds_source(folder: str) -> bool:
    return any(name.lower().endswith(_SOURCE_FILES) for _, _, names in os.walk(folder) for name in names)


def _is_source(path: str) -> bool:
    if path.lower().endswith(_SOURCE_FILES):
        return True
    # A folder of data can hold millions of files, so only those that could be commands are opened.
    if (os.path.splitext(path)[1] and not os.access(path, os.X_OK)) or not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            return bool(_PYTHON_SHEBANG.match(file.read(_LONGEST_SHEBANG)))
    except OSError:
        return False


def _is_environment(folder: str) -> bool:
    """virtualenv wrote no pyvenv.cfg until 2020."""
    is_activated = all(os.path.exists(os.path.join(folder, "bin", name)) for name in ("activate", "python"))
    return is_activated or any(glob(os.path.join(escape(folder), mark)) for mark in _ENVIRONMENT_MARKS)
