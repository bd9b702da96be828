"""Stating a file's era in a comment, where a rewrite has erased the evidence for it."""

from typing import List, Tuple

from compat_shims._engine.dating import evidence, stated
from compat_shims._engine.dating.bounds import Rank, ceiling_of, floor_of
from compat_shims._engine.model.library import Library
from compat_shims._engine.patching.arrivals import has_eras
from compat_shims._engine.process import state
from compat_shims._engine.review import spelling
from compat_shims._engine.review.documents import Document
from compat_shims._engine.review.drafts import Draft
from compat_shims._engine.review.subjects import Subject


class OnlyGuessed(Exception):
    """The comment would have to state what is only a guess."""


def kept(before: Subject, after: Subject) -> Document:
    """The rewritten file, dated as it was before."""
    erased: List[str] = []
    for library in state.libraries.values():
        is_used = library in before.libraries + after.libraries or before.is_dated_by(library)
        if not is_used or library.name in stated.by_comment(before.code) or not has_eras(library):
            continue
        era = before.era(library)
        if era.is_mismatched() and _shown(before, library) != _shown(after, library):
            solid = era.without_guesses()
            if solid.interval()[1] != era.interval()[1]:
                raise OnlyGuessed(
                    f"That it is for {era.requirement()} rests on a guess ({era.before}), which a rewrite would lose "
                    f"or make permanent. If it is right, add the comment `# compat-shims: {era.requirement()}`."
                )
            erased.append(solid.requirement())
    if not any(erased):
        return after.document
    draft = Draft(after.document)
    statement = spelling.first_statement(after) if after.uses else after.facts.tree.body[0]  # type: ignore[attr-defined]
    draft.apply(draft.line_before(statement, "# compat-shims: " + " ".join(filter(None, erased))))
    return draft.finished()


def _shown(subject: Subject, library: Library) -> Tuple[object, ...]:
    """The tightest bounds in a file's own text."""
    by_unit = evidence.signs_in(subject.code, library, subject.programs.workspace.origins)
    signs = [sign for each in by_unit.values() for sign in each if not (sign.clue and sign.clue.trait)]
    ranked = ([sign.bound for sign in signs if sign.bound.rank >= rank] for rank in (Rank.HINT, Rank.PROOF))
    ends = (end(bounds) for bounds in ranked for end in (floor_of, ceiling_of))
    return tuple(bound and bound.version for bound in ends)
