"""Idioms that give away the need for a shim, although the code shows no age and every name in it exists."""

from typing import Any, Iterable, Iterator, Tuple

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import UNKNOWN
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import names, references, state
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.subjects import Subject
from compat_shims.shim import Telltale


def find(subject: Subject) -> Iterator[Finding]:
    for telltale in registry.entries(Telltale):
        for place in places(subject, telltale):
            shim = subject.entry(telltale.id)
            yield subject.finding(place, telltale.category, telltale.id, telltale.message, shim, telltale.fix)


def places(subject: Subject, telltale: Telltale) -> Iterable[Any]:
    library, specifiers = _where_it_holds(telltale.id, telltale.versions)
    if subject.code.is_helper or not subject.once(Subject.may_meet, library, specifiers):
        return ()
    if not any(map(subject.code.mentions, telltale.mentioning)):
        return ()
    if telltale.category == UNKNOWN and _is_known_to_be_modern(subject, library):
        return ()
    return references.load(telltale.find)(subject)


@state.cached
def _where_it_holds(shim_id: str, specifiers: str) -> Tuple[Library, str]:
    shim = registry.by_id(shim_id)
    return names.library_of(shim), specifiers or getattr(shim, "versions", "")


def _is_known_to_be_modern(subject: Subject, library: Library) -> bool:
    """A small library has no eras of its own, so the others speak for it."""
    dated = [library] if library.is_dated else [each for each in subject.libraries if each.is_dated]
    return any(subject.era(each).without_guesses().is_modern() for each in dated)
