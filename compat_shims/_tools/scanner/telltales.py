"""Idioms that give away the need for a shim, although the code shows no age and every name in it exists."""

from typing import Any, Iterable, Iterator

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import UNKNOWN
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import names, references
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.subjects import Subject
from compat_shims.shim import Telltale


def find(subject: Subject) -> Iterator[Finding]:
    for telltale in registry.entries(Telltale):
        for place in places(subject, telltale):
            shim = subject.entry(telltale.id)
            yield subject.finding(place, telltale.category, telltale.id, telltale.message, shim, telltale.fix)


def places(subject: Subject, telltale: Telltale) -> Iterable[Any]:
    if subject.code.is_helper or not any(map(subject.code.mentions, telltale.mentioning)):
        return ()
    shim = subject.entry(telltale.id)
    library = names.library_of(shim)
    if not subject.may_meet(library, telltale.versions or getattr(shim, "versions", "")):
        return ()
    if telltale.category == UNKNOWN and _is_known_to_be_modern(subject, library):
        return ()
    return references.load(telltale.find)(subject)


def _is_known_to_be_modern(subject: Subject, library: Library) -> bool:
    """A small library has no eras of its own, so the others speak for it."""
    dated = [library] if library.is_dated else [each for each in subject.libraries if each.is_dated]
    return any(subject.era(each).without_guesses().is_modern() for each in dated)
