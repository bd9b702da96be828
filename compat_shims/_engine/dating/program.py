"""A program: some files that run together, and the one verdict on them for each library.

The user's script with what it imports is a program. So is each installed package, which neither ages its user nor is
aged by them.
"""

from typing import Any, Callable, Dict, List, Optional, Tuple, TypeVar

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import stated
from compat_shims._engine.dating.bounds import Bound, Rank
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.declared.projects import NOTHING, Declared
from compat_shims._engine.dating.era import Era
from compat_shims._engine.dating.evidence import Sign
from compat_shims._engine.dating.locking import locked
from compat_shims._engine.dating.outline import SURE
from compat_shims._engine.dating.reach import Reach
from compat_shims._engine.dating.summary import Run, Summary
from compat_shims._engine.dating.workspace import Workspace
from compat_shims._engine.model.clues import Implication
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import state, versions

Answer = TypeVar("Answer")
BoundsOf = Callable[[str], List[Bound]]


class _Verdicts:
    """All that depends on the settings and the catalog."""

    def __init__(self) -> None:
        self.summaries: Dict[Library, Summary] = {}
        self.eras: Dict[object, Era] = {}
        self.file_eras: Dict[object, Era] = {}
        self.answers: Dict[object, Tuple[int, Dict[Code, Any]]] = {}
        self.generation = object()
        self.units_read = 0
        self.stated = stated.for_program()


class _AllVerdicts(Dict["Program", _Verdicts]):
    """For each program."""


class Program:
    """`declared_for` gives what the project of one of the files says of itself."""

    def __init__(self, workspace: Workspace, declared_for: Callable[[Code], Declared], is_installed: bool = False):
        self.workspace = workspace
        self.is_installed = is_installed
        self.reach = Reach(workspace, is_installed, self._needs_no_reading if is_installed else None)
        self.scripts: List[Code] = []
        # What a notebook has installed, or what the project of the first file declares.
        self.declared = NOTHING
        self._declared_for = declared_for
        self._run = Run()

    @property
    def codes(self) -> List[Code]:
        return list(self.reach.codes)

    @locked
    def add_script(self, code: Code) -> None:
        self._take_declarations(code)
        if code.outline.script not in self.reach.chances:
            self.scripts.append(code)
            self.reach.add(code.outline.script)

    @locked
    def add_library(self, code: Code) -> None:
        """A file whose user we cannot see, so that all that it exports may be used."""
        self._take_declarations(code)
        if self.is_installed:
            self.reach.add_module(code)
        else:
            self.reach.add(code.outline.exports)

    @locked
    def add_import(self, code: Code, name: str) -> None:
        """A module of the user's is about to load. If no import statement that we know names it, it is a library."""
        if code not in self.reach.codes:
            self.reach.look_again_for(name.partition(".")[0])
        if code not in self.reach.codes:
            self.add_library(code)
        self.reach.add_module(code)

    @locked
    def declare(self, declared: Declared) -> None:
        self.declared = declared
        self._start_again(self._now())

    @locked
    def is_running(self, code: Code, line: int) -> None:
        """A fact about the run is better than a guess about the text."""
        self._take_declarations(code)
        self.reach.add(code.outline.unit_at(line), SURE)

    @locked
    def needed_shim(self, code: Code, line: int, proof: Optional[Tuple[Library, Bound]] = None) -> None:
        unit = code.outline.unit_at(line)
        is_news = (code.file, line) not in self._run.lines
        if proof is not None:
            signs = self._run.proof.setdefault((unit, proof[0]), [])
            if Sign(proof[1]) not in signs:
                signs.append(Sign(proof[1]))
                is_news = True
        if is_news:
            self._run.lines.add((code.file, line))
            self.is_running(code, line)
            self.reach.journal.append(unit)

    def chance_of(self, code: Code, line: int) -> int:
        return SURE if (code.file, line) in self._run.lines else self.reach.chance_of(code, line)

    @locked
    def generation(self) -> object:
        """Another object each time that the program's verdicts may have changed."""
        return self._now().generation

    @locked
    def era(self, library: Library) -> Era:
        """For the program as a whole."""
        return self._shared_era(self._now(), library, self.declared)

    @locked
    def era_of(self, code: Code, library: Library) -> Era:
        if code.is_exempt_from(library):
            return Era(library)
        now = self._now()
        if (code, library) not in now.file_eras:
            now.file_eras[code, library] = self._file_era(now, code, library)
        return now.file_eras[code, library]

    @locked
    def bounds_in(self, code: Code, library: Library) -> List[Bound]:
        """One file's own evidence, from the lines that can run."""
        return self._summary(self._now(), library).bounds_in(code)

    @locked
    def gathered(self, question: Callable[["Program", Code], Answer]) -> Dict[Code, Answer]:
        """The true answers of the files to a question. It is asked again only of files that have changed."""
        now, journal = self._now(), self.reach.journal
        count, answers = now.answers.get(question, (0, {}))
        now.answers[question] = len(journal), answers
        for code in dict.fromkeys(self.workspace.code_at(unit.file) for unit in journal[count:]):
            answer = question(self, code)
            if answer:
                answers[code] = answer
            else:
                answers.pop(code, None)
        return answers

    @locked
    def first(self, question: Callable[["Program", Code], Optional[Answer]]) -> Optional[Answer]:
        return next(iter(self.gathered(question).values()), None)

    def naming(self, library: Library) -> List[Code]:
        """The files whose code has the library's name in it."""
        return list(self.gathered(_names_question(library)))

    def is_seen_whole(self) -> bool:
        """Whether it all follows from a script. A runner of tests or plugins may yet load any other file."""
        return not any(code.outline.exports in self.reach.chances for code in self.codes)

    def is_modern_throughout(self) -> bool:
        return bool(state.session.dated_libraries) and all(map(self._is_modern, state.session.dated_libraries))

    def _take_declarations(self, code: Code) -> None:
        if not self.reach.codes and self.declared is NOTHING:
            self.declare(self._declared_for(code))

    def _needs_no_reading(self, code: Code) -> bool:
        """A large package that has shown itself to be modern is read no further, unless it misses a name."""
        used = [library for library in state.session.dated_libraries if code.may_use(library)]
        is_named = bool(stated.by_name(code))
        return not is_named and (all(map(self._is_modern, used)) if used else self.is_modern_throughout())

    def _is_modern(self, library: Library) -> bool:
        era, modern = self.era(library), library.modern_since
        return bool(modern and era.follows(modern) and not era.is_mismatched())

    def _now(self) -> _Verdicts:
        known = state.answers(_AllVerdicts)
        now = known.get(self) or known.setdefault(self, _Verdicts())
        if now.units_read < len(self.reach.journal):
            changed = {unit.file for unit in self.reach.journal[now.units_read :]}
            now.units_read = len(self.reach.journal)
            for file, library in ((file, library) for file in changed for library in now.summaries):
                now.file_eras.pop((self.workspace.code_at(file), library), None)
            if any([summary.update() for summary in list(now.summaries.values())]):
                self._start_again(now)
        return now

    def _start_again(self, now: _Verdicts) -> None:
        now.generation, now.eras, now.file_eras, now.answers = object(), {}, {}, {}

    def _summary(self, now: _Verdicts, library: Library) -> Summary:
        if library not in now.summaries:
            now.summaries[library] = Summary(library, self.reach, self._run, self._stated_instead)
            if now.summaries[library].update():
                self._start_again(now)
        return now.summaries[library]

    def _stated_instead(self, code: Code, library: Library) -> Optional[List[Bound]]:
        """A comment is evidence about the rest of the program too, unless it only exempts one module."""
        commented = stated.by_comment(code).get(library.name)
        if commented is not None:
            return commented if code in self.scripts or Era(library, commented).is_mismatched() else []
        return [] if library.name in stated.by_name(code) else None

    def _shared_era(self, now: _Verdicts, library: Library, declared: Declared) -> Era:
        # A related library that loads later brings evidence of its own.
        key = (library, declared, len(state.session.dated_libraries))
        if key not in now.eras:
            now.eras[key] = self._weighed_together(now, library, declared)
        return now.eras[key]

    def _weighed_together(self, now: _Verdicts, library: Library, declared: Declared) -> Era:
        related = [library, *(state.libraries[each.source] for each in _implications(library))]
        summaries = {each.name: self._summary(now, each) for each in related if _can_be_read(each)}
        own = {} if self.is_installed else now.stated

        def evidence(name: str) -> List[Bound]:
            return own.get(name) or (summaries[name].bounds() if name in summaries else [])

        eras = [self._weighed(now, each, lambda name: evidence(name) + declared.of(name)) for each in related]
        if not any(era.is_stale for era in eras):
            return eras[0]
        # Pins are made together, so one that is stale leaves no trust in the others.
        era = self._weighed(now, library, evidence)
        era.set_aside = declared.of(library.name)
        return era

    def _file_era(self, now: _Verdicts, code: Code, library: Library) -> Era:
        declared = self._declared_for(code)
        shared = self._shared_era(now, library, self.declared if declared is NOTHING or code.is_cell else declared)
        own = {**stated.by_name(code), **stated.by_comment(code)}
        if library.name in own:
            return Era(library, own[library.name], shared.traits)
        is_implied = bool(own) and any(each.source in stated.by_name(code) for each in _implications(library))
        if not is_implied and (shared.conflict is None or library.name in now.stated):
            return shared

        def evidence(name: str) -> List[Bound]:
            summary = now.summaries.get(state.libraries[name])
            found = summary.bounds_in(code) if summary else []
            return own.get(name) or [each for each in found if each.is_firm or not each.is_upper or is_implied]

        # In a program of mixed ages, a file whose own proof takes a side keeps it.
        era = self._weighed(now, library, evidence)
        if shared.conflict is None or is_implied:
            return era
        older, newer = shared.conflict
        is_decided = era.precedes(newer.version) or era.follows(older.version)
        has_sign_of_age = any(each.contradicts(newer) for each in self.bounds_in(code, library))
        return era if is_decided and not era.conflict and (era.before or not has_sign_of_age) else shared

    def _weighed(self, now: _Verdicts, library: Library, bounds_of: BoundsOf) -> Era:
        traits = now.summaries[library].traits if library in now.summaries else {}
        era = Era(library, _with_implied(library, bounds_of, traits), dict(traits))
        # Maintained packages carry old functions that nobody calls, and users can do nothing about their hints.
        if self.is_installed and not era.is_old() and not (era.conflict and era.conflict[0].is_firm):
            era.suspect = None
        return era


@state.cached
def _names_question(library: Library) -> Callable[[Program, Code], bool]:
    return lambda program, code: not code.is_exempt_from(library) and code.names(library.name)


def _implications(library: Library) -> List[Implication]:
    return [each for each in registry.entries(Implication) if each.library == library.name]


def _with_implied(library: Library, bounds_of: BoundsOf, traits: Dict[str, str]) -> List[Bound]:
    own, implied = bounds_of(library.name), []
    for implication in _implications(library):
        for bound in bounds_of(implication.source):
            version = implication.convert(bound.version, bound.is_upper, traits)
            if version is not None:
                rank = Rank.HINT if implication.is_hint else min(bound.rank, Rank.PROOF)
                implied.append(
                    bound._replace(version=version, rank=rank, is_firm=bound.is_firm and not implication.is_weak)
                )
                if rank == Rank.DECLARED and bound.is_upper and implication.bundled_if in traits:
                    own = [each for each in own if each.rank != Rank.DECLARED]
    return own + implied


def _can_be_read(library: Library) -> bool:
    """Evidence is checked against what the library has."""
    return library.is_dated and versions.loaded(library) is not None
