"""An era: the interval of a library's versions that some code can have been written for."""

import os
from typing import Iterable, NamedTuple, Optional, Tuple

from compat_shims._library import Library
from compat_shims._runtime import versions
from compat_shims._runtime.versions import release


class Bound(NamedTuple):
    """One piece of evidence: the code predates `version` if `is_upper`, and otherwise needs at least it."""

    version: str
    is_upper: bool
    file: str
    line: int
    what: str

    def __str__(self) -> str:
        return f"{os.path.basename(self.file)}:{self.line} {self.what}" if self.line else self.what


class Era:
    """Where evidence conflicts the newer wins, since treating working code as old would harm it."""

    def __init__(self, library: Library, bounds: Iterable[Bound] = ()) -> None:
        self.library = library
        self.bounds = list(bounds)
        lower = [bound for bound in self.bounds if not bound.is_upper]
        upper = sorted((bound for bound in self.bounds if bound.is_upper), key=lambda bound: release(bound.version))
        self.since: Optional[Bound] = max(lower, key=lambda bound: release(bound.version), default=None)
        possible = [bound for bound in upper if not self.follows(bound.version)]
        self.before: Optional[Bound] = possible[0] if possible else None
        self.conflict: Optional[Tuple[Bound, Bound]] = None
        if self.since is not None and len(possible) < len(upper):
            self.conflict = upper[0], self.since

    def interval(self) -> Tuple[Optional[str], Optional[str]]:
        return self.since.version if self.since else None, self.before.version if self.before else None

    def precedes(self, version: str) -> bool:
        return self.before is not None and release(self.before.version) <= release(version)

    def follows(self, version: str) -> bool:
        return self.since is not None and release(self.since.version) >= release(version)

    def straddles(self, version: str) -> bool:
        """The code is plainly older than the installed version, but may fall on either side of this one."""
        return self.is_old() and not self.precedes(version) and not self.follows(version)

    def is_old(self) -> bool:
        installed = versions.loaded(self.library) if self.before else None
        return bool(installed and self.precedes(installed))

    def is_mismatched(self) -> bool:
        """Whether the code was written for some version other than the installed one."""
        installed = versions.loaded(self.library) if self.since else None
        return self.is_old() or bool(installed and self.since and release(self.since.version) > release(installed))

    def narrowed_by(self, other: "Era") -> "Era":
        """With the evidence of the surrounding package or program, unless this code shows otherwise."""
        joined = Era(self.library, [*filter(None, (self.since, self.before, other.since, other.before))])
        return self if joined.conflict or self.conflict or other.conflict else joined

    def because(self, newer: bool = False) -> str:
        """The sentence that names the line which decided it."""
        bound = self.since if newer else self.before
        if bound is None:
            return ""
        return f"The code is for {self.library.name}{'>=' if newer else '<'}{bound.version}: {bound}."

    def doubt(self, subject: str, changed: str) -> str:
        name, end = self.library.name, self.before and self.before.version
        return (
            f"{subject} changed in {self.library.title} {changed}, and this code may be from either side of that. "
            f"{self.because()} Using the newer meaning, so the numbers may differ. To settle it, add the comment "
            f"`# compat-shims: {name}<{changed}` or `# compat-shims: {name}>={changed},<{end}`."
        )
