"""Names that have no public equal, and are taken from the helper module instead."""

import ast
from contextlib import suppress
from typing import Iterator, List, Optional, Tuple

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.library import is_under
from compat_shims._engine.process import names, references
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review import helper_uses, installed, pieces
from compat_shims._engine.review.drafts import Draft, Edit, Unplaceable
from compat_shims._engine.review.pieces import Origin
from compat_shims._engine.review.subjects import Subject, Traced
from compat_shims._engine.review.tracing import Step
from compat_shims._tools.rewriter import public_names
from compat_shims._tools.scanner import members
from compat_shims.shim import Copyable, Portable


def in_large_libraries(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """With these out of the way, one new import may serve all the other names of the library."""
    for traced in subject.meant():
        if installed.libraries_of(traced.use.name)[0].on_demand is None:
            yield from _where_written(subject, draft, traced)


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """For whatever no plainer rewrite has taken."""
    for traced in subject.meant():
        yield from _where_written(subject, draft, traced)
    for call in subject.facts.calls:
        step = members.surely_missing(subject, call.func)
        if step and step.shim and step.shim.fidelity == "exact" and names.library_of(step.shim).name != subject.leaving:
            with draft.attempt():
                origin = _copyable(step) or draft.give_up()
                function, imports = helper_uses.spell_helper(subject, draft, origin)
                yield [*imports, *draft.method_as_function(call, function)]


def imported_name(subject: Subject, traced: Traced) -> Optional[str]:
    """What a `from` import can take in place of the last part of its name."""
    found = piece_for(subject, traced)
    if found is not None and found[0] == len(traced.steps) - 1:
        with suppress(Unplaceable):
            return helper_uses.dotted_name(subject, found[1])
    return None


def piece_for(subject: Subject, traced: Traced) -> Optional[Tuple[int, Origin]]:
    """The step of a name that the helper module would take over, and the definition that it needs for that."""
    if not traced.is_exact() or traced.steps[-1].value is ABSENT:
        return None
    if any(library.name == subject.leaving for library in installed.libraries_of(traced.use.name)):
        return None
    return _listed(subject, traced) or _own_stand_in(subject, traced)


def replaced(subject: Subject, draft: Draft, traced: Traced, index: int, origin: Origin) -> List[Edit]:
    text, imports = helper_uses.spell_helper(subject, draft, origin)
    return [*imports, draft.replacing(traced.node_at(index), text)]


def _where_written(subject: Subject, draft: Draft, traced: Traced) -> Iterator[List[Edit]]:
    if isinstance(traced.use.node, (ast.Import, ast.ImportFrom)) or traced.use.node.lineno not in subject.reported:
        return
    found = piece_for(subject, traced)
    is_patched_here = any(step.is_patched() for step in traced.steps[traced.first_written :])
    # A member of a module that we supply goes together with that module's import.
    if found and found[0] >= traced.first_written and (is_patched_here or not traced.is_patched()):
        with draft.attempt():
            yield replaced(subject, draft, traced, *found)


def _listed(subject: Subject, traced: Traced) -> Optional[Tuple[int, Origin]]:
    for index, prefix in enumerate(names.prefixes(traced.use.name)[: len(traced.steps)]):
        for entry in registry.entries(Portable):
            if entry.name in (prefix, *names.public_names(prefix)) and subject.once(references.load(entry.holds)):
                return index, Origin(*entry.piece.split(":"))
    return None


def _own_stand_in(subject: Subject, traced: Traced) -> Optional[Tuple[int, Origin]]:
    patched = [index for index, step in enumerate(traced.steps) if step.is_patched()]
    later = range(patched[-1], len(traced.steps)) if patched else range(0)
    if not later or any(public_names.of_step(subject, traced, index) for index in later):
        return None
    index = next((index for index in later if not names.is_module(traced.steps[index].value)), later[0])
    origin = _copyable(traced.steps[index])
    return (index, origin) if origin else None


def _copyable(step: Step) -> Optional[Origin]:
    origin = pieces.origin_of(step)
    allowed = tuple(entry.module for entry in registry.entries(Copyable))
    return origin if origin and (not origin.is_ours or is_under(origin.module, allowed)) else None
