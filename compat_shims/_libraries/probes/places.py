"""Who made a call, and from which line of the user's."""

import os
import sys
import sysconfig
import traceback
from typing import Iterable, Iterator, NamedTuple, Optional, Tuple

_OURS = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__)))) + os.sep
_STANDARD_LIBRARY = sysconfig.get_path("stdlib") + os.sep
_FRAMEWORKS = ("tensorflow", "tensorflow_core", "tensorflow_estimator", "keras", "tf_keras", "compat_shims")


class Place(NamedTuple):
    file: str
    line: int


def here() -> Place:
    return first_of_users((frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(sys._getframe()))


def first_of_users(innermost_first: Iterable[Tuple[str, Optional[int]]]) -> Place:
    for file, line in innermost_first:
        file = os.path.abspath(file) if not file.startswith("<") else file
        is_installed = "site-packages" in file or "dist-packages" in file
        if not is_installed and not file.startswith(("<", _OURS, _STANDARD_LIBRARY)):
            return Place(file, line or 0)
    return Place("", 0)


def callers() -> Iterator[str]:
    """The modules on the stack, nearest first, without the probes and the engine."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        name = str(frame.f_globals.get("__name__", ""))
        if not name.startswith((__package__, "compat_shims._engine", "wrapt")):
            yield name


def is_framework(module: str) -> bool:
    return module.partition(".")[0] in _FRAMEWORKS
