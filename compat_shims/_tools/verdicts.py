"""The verdict on a file's age, and the lines that decided it."""

from typing import Any, Dict, Iterator, List, Optional

from compat_shims._engine import state, versions
from compat_shims._engine.eras.arrivals import has_eras
from compat_shims._engine.eras.bounds import Bound, Rank
from compat_shims._engine.eras.era import Era
from compat_shims._engine.model.library import Library
from compat_shims._fallbacks.tf1.survey import Survey
from compat_shims._libraries.keras import dialect
from compat_shims._tools.scanner.subjects import Subject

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
        "keras": _which_keras(subject, era) if library.name == "keras" else None,
        "mode": _execution_mode(subject, library) if library.name == "tensorflow" else None,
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


def _which_keras(subject: Subject, era: Era) -> Dict[str, Optional[str]]:
    source = era.traits.get(dialect.TF_KERAS_PARTS) or era.traits.get(dialect.STANDALONE_PARTS)
    tensorflow = subject.era(state.libraries["tensorflow"])
    if not era.precedes("3.0") and (era.follows("3.0") or versions.in_range(era.library, ">=3")):
        name = "Keras 3"
    elif dialect.is_standalone(era.traits):
        name = "standalone Keras" if era.precedes("2.4") else "tf.keras 2.x" if era.follows("2.4") else "Keras 2"
    elif era.follows("2.3") or tensorflow.follows("2.0"):
        name = "tf.keras 2.x"
    else:
        name = "tf.keras 1.x" if era.precedes("2.3") else "tf.keras"
    return {"name": name, "because": source}


def _execution_mode(subject: Subject, library: Library) -> Optional[Dict[str, Optional[str]]]:
    """What the shims choose. The program may still switch it by itself."""
    if not versions.in_range(library, ">=2"):
        return None
    survey = Survey(subject.programs.deciding(subject.code, library))
    graph = survey.reason_for_graph_mode() or survey.reason_in_ported_code()
    graph = graph or (None if survey.keeps_keras_eager() else survey.line("disables_eager"))
    line = graph or survey.eager
    return {"name": "graph" if graph else "eager", "because": str(line) if line else None}
