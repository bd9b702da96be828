"""The verdict on a file's age, and the lines that decided it."""

from typing import Any, Dict, Iterator, List, Optional

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating.bounds import Bound, Rank
from compat_shims._engine.dating.era import Era
from compat_shims._engine.model.library import Library
from compat_shims._engine.patching.arrivals import has_eras
from compat_shims._engine.process import references, state, versions
from compat_shims._engine.review.subjects import Subject
from compat_shims.shim import Verdict

_RANKS = {Rank.STATED: "stated", Rank.PROOF: "proof", Rank.DECLARED: "declared", Rank.HINT: "hint"}


def of(subject: Subject) -> List[Dict[str, Any]]:
    """One for each installed library that the file's program uses."""
    libraries = [
        each for each in state.libraries.values() if each.is_dated and versions.loaded(each) and has_eras(each)
    ]
    programs = subject.programs.holding(subject.code)
    used = [each for each in libraries if any(code.may_use(each) for program in programs for code in program.codes)]
    return [_verdict(subject, library) for library in used]


def _verdict(subject: Subject, library: Library) -> Dict[str, Any]:
    era = subject.era(library)
    return {
        "library": library.name,
        "title": library.title,
        "installed": versions.loaded(library),
        "era": era.requirement() or None,
        "age": _age(era),
        **{each.key: _decided(each, subject, library) for each in registry.entries(Verdict)},
        "evidence": [_cited(subject, bound, era) for bound in _telling(era)],
    }


def _age(era: Era) -> str:
    if era.is_mismatched():
        return "older" if era.is_outdated() else "newer"
    return "conflict" if era.conflict else "unsure" if era.suspect else "current" if era.accepted else "unknown"


def _telling(era: Era) -> Iterator[Bound]:
    """What decided, and what was set aside. Bounds that are only looser than the verdict say nothing more."""
    yield from filter(None, [era.before, era.since])
    others = {
        (each.version, each.is_upper, each.rank): each
        for each in reversed(era.bounds + era.set_aside)
        if each not in era.accepted
    }
    for bound in sorted(others.values(), key=lambda each: (-each.rank, each.file, each.line)):
        if bound.is_upper or bound.contradicts(era.before) or any(map(bound.contradicts, era.bounds)):
            yield bound


def _cited(subject: Subject, bound: Bound, era: Era) -> Dict[str, Any]:
    cell, line = None, bound.line
    if line and bound.file == subject.code.file:
        cell, line, _ = subject.document.place(line)
    return {
        "rank": _RANKS[bound.rank],
        "bound": era.library.name + bound.clause,
        "counts": bound in era.accepted,
        "file": bound.file or None,
        "cell": cell,
        "line": line or None,
        "what": bound.what,
    }


def _decided(verdict: Verdict, subject: Subject, library: Library) -> Optional[Dict[str, Optional[str]]]:
    answer = references.load(verdict.decide)(subject) if verdict.library == library.name else None
    return dict(zip(("name", "because"), answer)) if answer else None
