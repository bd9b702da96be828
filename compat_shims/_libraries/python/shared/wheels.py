"""Which releases pip can install on a Python, so that `doctor` advises no other.

A line of wheels.txt has a distribution, the minor versions of Python 3 that have a wheel on each of `PLATFORMS`, and
the releases of which that is true.
"""

import os
import platform
import re
import sys
from functools import lru_cache
from typing import Dict, List, NamedTuple, Optional

from compat_shims.toolkit import release, satisfies

PLATFORMS = ("linux-x86_64", "win32-amd64", "linux-aarch64", "darwin-arm64")
_LAST_KNOWN_MINOR = 15


class Target(NamedTuple):
    platform: str
    minor: int

    @property
    def python(self) -> str:
        return f"Python 3.{self.minor}"


def this_target() -> Target:
    return Target(f"{sys.platform}-{platform.machine().lower()}", sys.version_info[1])


def releases(distribution: str, target: Target) -> List[str]:
    """Oldest first. A platform that the table lacks is judged as Linux is."""
    column = PLATFORMS.index(target.platform) if target.platform in PLATFORMS else 0
    found = []
    for row in _rows().get(distribution, ()):
        first, _, last = row[column].partition("-")
        if first and int(first) <= min(target.minor, _LAST_KNOWN_MINOR) <= int(last):
            found += row[len(PLATFORMS) :]
    return found


def newest(distribution: str, specifiers: str, target: Target) -> Optional[str]:
    fitting = [each for each in releases(distribution, target) if satisfies(each, specifiers)]
    return fitting[-1] if fitting else None


def can_install(distribution: str, specifiers: str, target: Target) -> bool:
    """What the table cannot know of, such as a later release, is taken on trust."""
    rows = _rows().get(distribution)
    lower_bounds = re.findall(r"(?:>=?|==|~=)(\d[\d.]*)", specifiers)
    if not rows or any(release(each) > release(rows[-1][-1]) for each in lower_bounds):
        return True
    return newest(distribution, specifiers, target) is not None


@lru_cache(maxsize=None)
def _rows() -> Dict[str, List[List[str]]]:
    rows: Dict[str, List[List[str]]] = {}
    with open(os.path.join(os.path.dirname(__file__), "wheels.txt"), encoding="utf-8") as file:
        for name, *columns in (line.split() for line in file if not line.startswith("#")):
            rows.setdefault(name, []).append(columns)
    return rows
