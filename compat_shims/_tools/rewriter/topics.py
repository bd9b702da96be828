"""The rewrites that the topics declare, in their own right or as the `mend` of a telltale."""

from functools import partial
from typing import Iterator, List

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.process import names, references, state
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.subjects import Subject
from compat_shims._tools.scanner import telltales
from compat_shims.shim import Rewrite, Telltale


@state.cached
def rewrites() -> List[Rewrite]:
    mending = (each for each in registry.entries(Telltale) if each.mend)
    return [*registry.entries(Rewrite), *map(_as_rewrite, mending)]


def _as_rewrite(telltale: Telltale) -> Rewrite:
    library = names.library_of(registry.by_id(telltale.id))
    return Rewrite(library.name, partial(_mended, telltale), telltale.versions, proves_before=telltale.proves_before)


def _mended(telltale: Telltale, subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for node in telltales.places(subject, telltale):
        if would_stop_the_program(subject, node.lineno):
            with draft.attempt():
                yield from filter(None, [references.load(telltale.mend)(subject, draft, node)])


def would_stop_the_program(subject: Subject, line: int) -> bool:
    """A working program may have such a line where it never runs, or where a test expects the error."""
    if subject.facts.survived_at.get(line):
        return False
    is_old = any(subject.era(each).is_old() for each in subject.libraries if each.is_dated)
    return is_old or any(subject.chance_in(each, line) for each in subject.programs_holding_it())
