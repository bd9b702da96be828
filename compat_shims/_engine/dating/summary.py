"""The evidence in the part of a program that can run, kept up to date as that part grows."""

from typing import Callable, Dict, Iterable, Iterator, List, Optional, Set, Tuple

from compat_shims._engine.dating import evidence
from compat_shims._engine.dating.bounds import Bound, Rank
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.evidence import Sign
from compat_shims._engine.dating.outline import SURE, Unit
from compat_shims._engine.dating.reach import Reach
from compat_shims._engine.model.library import Library, is_under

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
        self._assigned: Tuple[str, ...] = ()

    def update(self) -> bool:
        """Take in what has become reachable. Says whether any of it was a new sort of sign."""
        units, size = self._reach.journal[self._units_read :], len(self._signs) + len(self.traits)
        self._units_read += len(units)
        by_file: Dict[str, List[Unit]] = {}
        for unit in units:
            by_file.setdefault(unit.file, []).append(unit)
        codes = list(map(self._reach.workspace.code_at, by_file))
        for code in codes:
            # The program may itself supply a name in one file and use it in another.
            if code.facts and code.facts.assigned:
                self._assigned += tuple(filter(self._is_new, code.facts.assigned))
        for code in codes:
            self._take_in(code, by_file[code.file])
        return len(self._signs) + len(self.traits) > size

    def bounds(self) -> List[Bound]:
        return list(self._holding(iter(self._signs.values())))

    def bounds_in(self, code: Code) -> List[Bound]:
        """Those of one file, each of them."""
        by_unit = evidence.signs_in(code, self.library, self._reach.workspace.origins)
        units = dict.fromkeys([*by_unit, *(unit for unit, _ in self._run.proof if unit.file == code.file)])
        signs = (sign for unit in units for sign in self._reached(code, unit, by_unit.get(unit, ())))
        return list(self._holding(sign for sign in signs if not (sign.clue and sign.clue.trait)))

    def _take_in(self, code: Code, units: List[Unit]) -> None:
        stated = self._stated(code, self.library)
        for bound in stated or ():
            self._add(Sign(bound._replace(rank=Rank.PROOF)))
        with_signs = evidence.signs_in(code, self.library, self._reach.workspace.origins)
        for unit in units:
            unseen = [sign for sign in with_signs.get(unit, ()) if _sort_of(sign) not in self._signs]
            for sign in self._reached(code, unit, unseen) if unseen or self._run.proof else ():
                if sign.clue and sign.clue.trait:
                    if sign.bound.is_firm or not sign.clue.if_sure:
                        self.traits.setdefault(sign.clue.trait, str(sign.bound))
                elif stated is None:
                    self._add(sign)

    def _is_new(self, name: str) -> bool:
        return name not in self._assigned and is_under(name, self.library.packages + self.library.kept_current)

    def _add(self, sign: Sign) -> None:
        self._signs.setdefault(_sort_of(sign), sign)

    def _reached(self, code: Code, unit: Unit, signs: Iterable[Sign]) -> Iterator[Sign]:
        for sign in signs:
            line = sign.bound.line
            chance = SURE if (code.file, line) in self._run.lines else self._reach.chance_of(code, line)
            if chance and not is_under(sign.name, self._assigned):
                yield sign if chance == SURE else sign._replace(bound=sign.bound._replace(is_firm=False))
        yield from self._run.proof.get((unit, self.library), ())

    def _holding(self, signs: Iterator[Sign]) -> Iterator[Bound]:
        for bound, clue, _ in signs:
            if clue is None or (clue.unless not in self.traits and (not clue.given or clue.given in self.traits)):
                yield bound


def _sort_of(sign: Sign) -> Tuple[object, ...]:
    bound, clue, _ = sign
    return bound.version, bound.is_upper, bound.rank, bound.is_firm, clue.given + clue.unless if clue else ""
