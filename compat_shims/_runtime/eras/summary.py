"""The evidence in the part of a program that can run, kept up to date as that part grows."""

from typing import Callable, Dict, Iterator, List, Optional, Set, Tuple

from compat_shims._library import Library, is_under
from compat_shims._runtime.eras import evidence
from compat_shims._runtime.eras.bounds import Bound, Rank
from compat_shims._runtime.eras.code import Code
from compat_shims._runtime.eras.evidence import Sign
from compat_shims._runtime.eras.outline import SURE, Unit
from compat_shims._runtime.eras.reach import Reach

Stated = Callable[[Code, Library], Optional[List[Bound]]]


class Run:
    """What running has shown: the lines on which a shim was needed, and the proof that this gave."""

    def __init__(self) -> None:
        self.lines: Set[Tuple[str, int]] = set()
        self.proof: Dict[Tuple[Unit, Library], List[Sign]] = {}


class Summary:
    """Holds the first sign of each sort, so that its size does not grow with the program.

    `stated` gives the bounds that stand in for a file's own evidence, or None if nothing does.
    """

    def __init__(self, library: Library, reach: Reach, run: Run, stated: Stated) -> None:
        self.library = library
        self.traits: Dict[str, str] = {}
        self._reach, self._run, self._stated = reach, run, stated
        self._signs: Dict[object, Sign] = {}
        self._units_read = 0
        self._codes_read: Set[Code] = set()
        self._assigned: Tuple[str, ...] = ()

    def update(self) -> bool:
        """Take in what has become reachable. Says whether any of it was a new sort of sign."""
        units, size = self._reach.journal[self._units_read :], len(self._signs) + len(self.traits)
        self._units_read += len(units)
        codes = {unit: self._reach.workspace.code_at(unit.file) for unit in units}
        for code in set(codes.values()) - self._codes_read:
            self._codes_read.add(code)
            # The program may itself supply a name in one file and use it in another.
            self._assigned += tuple(name for name in (code.facts.assigned if code.facts else ()) if self._is_new(name))
        for unit, code in codes.items():
            stated = self._stated(code, self.library)
            for sign in self._signs_of(code, unit):
                if sign.clue and sign.clue.trait:
                    if sign.bound.is_firm or not sign.clue.if_sure:
                        self.traits.setdefault(sign.clue.trait, str(sign.bound))
                elif stated is None:
                    self._add(sign)
            for bound in stated or ():
                self._add(Sign(bound._replace(rank=Rank.PROOF)))
        return len(self._signs) + len(self.traits) > size

    def bounds(self) -> List[Bound]:
        return list(self._holding(iter(self._signs.values())))

    def bounds_in(self, code: Code) -> List[Bound]:
        """Those of one file, each of them."""
        units = [*evidence.signs_in(code, self.library, self._reach.workspace.origins)]
        units += [unit for unit, _ in self._run.proof if unit.file == code.file]
        signs = (sign for unit in dict.fromkeys(units) for sign in self._signs_of(code, unit))
        return list(self._holding(sign for sign in signs if not (sign.clue and sign.clue.trait)))

    def _is_new(self, name: str) -> bool:
        return name not in self._assigned and is_under(name, self.library.packages + self.library.kept_current)

    def _add(self, sign: Sign) -> None:
        bound, conditions = sign.bound, (sign.clue.given, sign.clue.unless) if sign.clue else ("", "")
        self._signs.setdefault((bound.version, bound.is_upper, bound.rank, bound.is_firm, conditions), sign)

    def _signs_of(self, code: Code, unit: Unit) -> Iterator[Sign]:
        for sign in evidence.signs_in(code, self.library, self._reach.workspace.origins).get(unit, ()):
            line = sign.bound.line
            chance = SURE if (code.file, line) in self._run.lines else self._reach.chance_of(code, line)
            if chance and not is_under(sign.name, self._assigned):
                yield sign if chance == SURE else sign._replace(bound=sign.bound._replace(is_firm=False))
        yield from self._run.proof.get((unit, self.library), ())

    def _holding(self, signs: Iterator[Sign]) -> Iterator[Bound]:
        for bound, clue, _ in signs:
            if clue is None or (clue.unless not in self.traits and (not clue.given or clue.given in self.traits)):
                yield bound
