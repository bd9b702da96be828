"""The two classes with which old programs compare versions."""

import re
from functools import total_ordering
from typing import Any

from packaging.version import Version

__all__ = ["LooseVersion", "StrictVersion"]


@total_ordering
class _Compared:
    """A plain text on the other side of a comparison is read as a version of the same kind."""

    _key: Any

    def __init__(self, vstring: str) -> None:
        self.vstring = vstring

    def _key_of(self, other: Any) -> Any:
        other = type(self)(other) if isinstance(other, str) else other
        return other._key if isinstance(other, type(self)) else None

    def __eq__(self, other: object) -> bool:
        return self._key == self._key_of(other)

    def __lt__(self, other: Any) -> bool:
        key = self._key_of(other)
        return NotImplemented if key is None else self._key < key

    def __str__(self) -> str:
        return self.vstring

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.vstring!r})"


class LooseVersion(_Compared):
    """Any text is a list of numbers and words, so "2.0rc1" comes after "2.0", which `packaging` would not have."""

    def __init__(self, vstring: str) -> None:
        super().__init__(vstring)
        parts = re.findall(r"\d+|[a-z]+|[^\da-z.]+", vstring)
        self._key = self.version = [int(part) if part.isdigit() else part for part in parts]


class StrictVersion(_Compared):
    def __init__(self, vstring: str) -> None:
        super().__init__(vstring)
        self._key = Version(vstring)
        self.version = (*self._key.release, 0)[:3]
        self.prerelease = self._key.pre
