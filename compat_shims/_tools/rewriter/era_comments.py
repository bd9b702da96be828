"""Stating a file's era in a comment, where a rewrite has erased the evidence for it."""

from typing import List, Tuple

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import evidence, stated
from compat_shims._engine.dating.bounds import Rank, ceiling_of, floor_of
from compat_shims._engine.dating.declared import projects
from compat_shims._engine.dating.era import Era
from compat_shims._engine.model.library import Library
from compat_shims._engine.patching.arrivals import has_eras
from compat_shims._engine.process import references, state
from compat_shims._engine.review import spelling
from compat_shims._engine.review.documents import Document
from compat_shims._engine.review.drafts import Draft
from compat_shims._engine.review.subjects import Subject
from compat_shims._tools.rewriter import topics
from compat_shims.shim import Hazard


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
    return _stating(after, " ".join(filter(None, erased))) if any(erased) else after.document


def proven(subject: Subject) -> Document:
    """The file with its age stated, if the only proof of that is a line which is about to be rewritten."""
    for rewrite in (each for each in topics.rewrites() if each.proves_before):
        if not subject.runs(rewrite.library, rewrite.versions) or rewrite.library in stated.by_comment(subject.code):
            continue
        era, release = subject.era(rewrite.library), rewrite.proves_before
        solid = era.without_guesses()
        is_narrower = era.precedes(release) and era.interval()[1] != release
        if solid.precedes(release) or is_narrower or era.follows(release) or era.is_modern() or era.conflict:
            continue
        draft = Draft(subject.document)
        # Any import comes first among the edits.
        lines = (draft.line_at(edits[-1].start) for edits in references.load(rewrite.edit)(subject, draft) if edits)
        if any(topics.would_stop_the_program(subject, line) for line in lines):
            since = solid.since.clause + "," if solid.since else ""
            return _stating(subject, f"{rewrite.library}{since}<{release}")
    for hazard in (each for each in registry.entries(Hazard) if each.rests_on):
        is_due = not hazard.versions or subject.runs(hazard.library, hazard.versions)
        if is_due and not _outlasts_rewrites(subject, state.libraries[hazard.library]):
            if any(references.load(hazard.find)(subject)):
                return _stating(subject, hazard.rests_on)
    return subject.document


def _outlasts_rewrites(subject: Subject, small: Library) -> bool:
    """Whether the file's age is stated or pinned."""
    is_pinned = Era(small, projects.by_project_for(subject.code, small)).is_old()
    return is_pinned or small.name in stated.by_comment(subject.code)


def _stating(subject: Subject, eras: str) -> Document:
    draft = Draft(subject.document)
    statement = spelling.first_statement(subject) if subject.uses else subject.facts.tree.body[0]  # type: ignore[attr-defined]
    draft.apply(draft.line_before(statement, "# compat-shims: " + eras))
    return draft.finished()


def _shown(subject: Subject, library: Library) -> Tuple[object, ...]:
    """The tightest bounds in a file's own text."""
    by_unit = evidence.signs_in(subject.code, library, subject.programs.workspace.origins)
    signs = [sign for each in by_unit.values() for sign in each if not (sign.clue and sign.clue.trait)]
    ranked = ([sign.bound for sign in signs if sign.bound.rank >= rank] for rank in (Rank.HINT, Rank.PROOF))
    ends = (end(bounds) for bounds in ranked for end in (floor_of, ceiling_of))
    return tuple(bound and bound.version for bound in ends)
