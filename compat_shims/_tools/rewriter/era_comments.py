"""Stating a file's era in a comment, where a rewrite has erased the evidence for it."""

from typing import List, Optional

from compat_shims._runtime import state
from compat_shims._runtime.eras import overrides
from compat_shims._runtime.eras.arrivals import has_eras
from compat_shims._runtime.eras.era import Era
from compat_shims._tools.documents import Document
from compat_shims._tools.rewriter import spelling
from compat_shims._tools.rewriter.drafts import Draft
from compat_shims._tools.scanner.subjects import Subject


def kept(before: Subject, after: Subject) -> Document:
    """The rewritten file, dated as it was before."""
    erased: List[str] = []
    stated = overrides.in_comments(before.document.python, before.document.path)
    for library in state.libraries.values():
        if library in before.libraries + after.libraries and library.name not in stated and has_eras(library):
            was, now = before.code.own_era(library), after.code.own_era(library)
            if before.era(library).is_mismatched() and _requirement(was) != _requirement(now):
                erased.append(library.name + str(_requirement(before.era(library))))
    if not erased:
        return after.document
    draft = Draft(after.document)
    statement = spelling.first_statement(after) if after.uses else after.facts.tree.body[0]  # type: ignore[attr-defined]
    draft.apply(draft.line_before(statement, "# compat-shims: " + " ".join(erased)))
    return draft.finished()


def _requirement(era: Era) -> Optional[str]:
    return ",".join(sign + bound.version for sign, bound in ((">=", era.since), ("<", era.before)) if bound)
