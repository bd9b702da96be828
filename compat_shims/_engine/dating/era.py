"""An era: the interval of a library's versions that some code can have been written for."""

from typing import Iterable, List, Mapping, Optional, Tuple

from compat_shims._engine.dating.bounds import Bound, Rank, ceiling_of, floor_of
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import versions
from compat_shims._engine.process.versions import release


class Era:
    """The verdict on some evidence. Where it conflicts the newer wins, since treating working code as old harms it.

    accepted  the bounds that stand, of which `since` and `before` are the tightest
    conflict  proof of age, and the sign of newer code that rules it out
    suspect   the oldest sign that was too weak or too disputed to act on
    is_stale  what the project declares is ruled out by proof
    set_aside declarations that were not weighed, because a related one is stale
    traits    for each trait of the program, the line that shows it
    """

    def __init__(self, library: Library, bounds: Iterable[Bound] = (), traits: Optional[Mapping[str, str]] = None):
        self.library = library
        self.bounds = list(bounds)
        self.traits = traits or {}
        self.accepted: List[Bound] = []
        self.since: Optional[Bound] = None
        self.before: Optional[Bound] = None
        self.conflict: Optional[Tuple[Bound, Bound]] = None
        self.suspect: Optional[Bound] = None
        self.is_stale = False
        self.set_aside: List[Bound] = []
        stated = self._of_rank(Rank.STATED)
        self._weigh_proof(stated or self._of_rank(Rank.PROOF))
        if not stated:
            self._weigh_declared(self._of_rank(Rank.DECLARED))
            self._weigh_hints(self._of_rank(Rank.HINT))

    def interval(self) -> Tuple[Optional[str], Optional[str]]:
        return self.since.version if self.since else None, self.before.version if self.before else None

    def answers(self) -> Tuple[object, ...]:
        """Equal for two eras that decide every question alike."""
        return self.interval(), self.suspect and self.suspect.version, self.is_established(), frozenset(self.traits)

    def requirement(self) -> str:
        """As an era comment would state it, or nothing if there is no bound."""
        clauses = ",".join(bound.clause for bound in (self.since, self.before) if bound)
        return clauses and self.library.name + clauses

    def precedes(self, version: str) -> bool:
        return self.before is not None and release(self.before.version) <= release(version)

    def follows(self, version: str) -> bool:
        return self.since is not None and release(self.since.version) >= release(version)

    def is_unsure_of(self, version: str) -> bool:
        """Whether there is cause to think that the code predates a version, but not enough."""
        if self.precedes(version):
            return False
        is_suspected = self.suspect is not None and release(self.suspect.version) <= release(version)
        return is_suspected or (self.is_established() and not self.follows(version))

    def is_outdated(self) -> bool:
        """Whether the code is for any release before the installed one."""
        installed = versions.for_dating(self.library) if self.before else None
        return bool(installed and self.precedes(installed))

    def is_old(self) -> bool:
        """Whether it is outdated, and from before the library's last great change too."""
        return self.is_outdated() and (self.library.modern_since is None or self.precedes(self.library.modern_since))

    def may_be_old(self) -> bool:
        return self.is_old() or self.suspect is not None

    def is_established(self) -> bool:
        """Whether the code is plainly from some time ago. A project that only caps a recent version is not."""
        return self.is_old() or (self.is_outdated() and self.before is not None and self.before.rank >= Rank.PROOF)

    def is_modern(self) -> bool:
        """Whether any sign that stands, even a hint, is from the library's last great change or later."""
        sign, modern = self._newest_sign(), self.library.modern_since
        return bool(sign and modern and release(sign.version) >= release(modern))

    def is_mismatched(self) -> bool:
        """Whether the code was written for some version other than the installed one."""
        installed = versions.for_dating(self.library) if self.since else None
        return self.is_outdated() or bool(installed and self.since and release(self.since.version) > release(installed))

    def without_guesses(self) -> "Era":
        """What may be written into a user's file."""
        solid = (each for each in self.accepted if each.rank >= Rank.PROOF or (each.rank > Rank.HINT and each.is_firm))
        return Era(self.library, solid, self.traits)

    def because(self, newer: bool = False) -> str:
        """The sentence that names the line which decided it."""
        bound = self.since if newer else self.before
        return f"The code is for {self.library.name}{bound.clause}: {bound}." if bound else ""

    def misgiving(self) -> str:
        """The sentence that says why the code may be older than it is taken to be."""
        if self.conflict:
            return "{}, which needs {name}{}, but {}, which points to {name}{}.".format(
                *(part for bound in self.conflict for part in (bound, bound.clause)), name=self.library.name
            )
        if self.suspect:
            return f"{self.suspect}, which hints at {self.library.name}{self.suspect.clause} but proves nothing."
        return self.because() or "Nothing shows its age."

    def doubt(self, subject: str, changed: str) -> str:
        name, end = self.library.name, "," + self.before.clause if self.before else ""
        return (
            f"{subject} changed in {self.library.title} {changed}, and this code may be from either side of that. "
            f"{self.misgiving()} Using the newer meaning, so the numbers may differ. To settle it, add the comment "
            f"`# compat-shims: {name}<{changed}` or `# compat-shims: {name}>={changed}{end}`."
        )

    def _of_rank(self, rank: Rank) -> List[Bound]:
        return [bound for bound in self.bounds if bound.rank == rank]

    def _accept(self, bounds: Iterable[Bound]) -> None:
        self.accepted += bounds
        self.since, self.before = floor_of(self.accepted), ceiling_of(self.accepted)

    def _fits(self, bound: Bound) -> bool:
        return not bound.contradicts(self.since) and not bound.contradicts(self.before)

    def _newest_sign(self) -> Optional[Bound]:
        return floor_of(filter(self._fits, self.bounds))

    def _weigh_proof(self, proof: List[Bound]) -> None:
        self._accept(bound for bound in proof if not bound.is_upper)
        for is_firm in (True, False):
            rival = self.since if is_firm else self._newest_sign()
            upper = [bound for bound in proof if bound.is_upper and bound.is_firm == is_firm]
            self._accept(bound for bound in upper if not bound.contradicts(rival))
            disputed = ceiling_of(filter(None, [self.suspect, *(each for each in upper if each.contradicts(rival))]))
            if disputed and rival and disputed is not self.suspect:
                self.suspect, self.conflict = disputed, (disputed, rival)

    def _weigh_declared(self, declared: List[Bound]) -> None:
        firm = [bound for bound in declared if bound.is_firm]
        floor = floor_of(firm)
        self.is_stale = not all(map(self._fits, firm))
        if self.is_stale:
            return
        # Pins of two libraries may not go together.
        self._accept([bound for bound in firm if not bound.contradicts(floor)])
        self.suspect = self.suspect or ceiling_of(bound for bound in firm if bound.contradicts(floor))
        sign = self._newest_sign()
        self._accept([bound for bound in declared if bound.is_upper and not (bound.is_firm or bound.contradicts(sign))])

    def _weigh_hints(self, hints: List[Bound]) -> None:
        hints = list(filter(self._fits, hints))
        floor, ceiling = floor_of(hints), ceiling_of(hints)
        agreed = [hint for hint in hints if not hint.contradicts(floor) and not hint.contradicts(ceiling)]
        if self.is_established():
            self._accept(agreed)
        elif self.suspect is None and not self.is_modern():
            hint = ceiling_of(agreed)
            self.suspect = hint if hint and Era(self.library, [hint._replace(rank=Rank.PROOF)]).is_old() else None
