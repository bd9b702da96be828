"""Single pieces of evidence about the versions that code was written for."""

import os
from enum import IntEnum
from typing import Iterable, NamedTuple, Optional

from compat_shims._engine.process.versions import release


class Rank(IntEnum):
    """Where evidence disagrees, the higher rank wins."""

    HINT = 1
    DECLARED = 2
    PROOF = 3
    STATED = 4


class Bound(NamedTuple):
    """The code predates `version` if `is_upper`, and otherwise needs at least it.

    One that is not firm, such as proof in a branch that may never run, yields to any sign of newer code.
    """

    version: str
    is_upper: bool
    file: str
    line: int
    what: str
    rank: Rank = Rank.PROOF
    is_firm: bool = True

    def __str__(self) -> str:
        place = os.path.basename(self.file) + (f":{self.line}" if self.line else "")
        return f"{place} {self.what}".strip()

    @property
    def clause(self) -> str:
        return ("<" if self.is_upper else ">=") + self.version

    def contradicts(self, other: Optional["Bound"]) -> bool:
        if other is None or self.is_upper == other.is_upper:
            return False
        upper, lower = (self, other) if self.is_upper else (other, self)
        return release(upper.version) <= release(lower.version)


def floor_of(bounds: Iterable[Bound]) -> Optional[Bound]:
    lower = (bound for bound in bounds if not bound.is_upper)
    return max(lower, key=lambda bound: (release(bound.version), bound.rank), default=None)


def ceiling_of(bounds: Iterable[Bound]) -> Optional[Bound]:
    upper = (bound for bound in bounds if bound.is_upper)
    return min(upper, key=lambda bound: (release(bound.version), -bound.rank, not bound.is_firm), default=None)


def next_after(version: str) -> str:
    """`==2.2` means any 2.2.x, so it ends at 2.3."""
    head, dot, last = version.rpartition(".")
    return f"{head}{dot}{int(last) + 1}"
