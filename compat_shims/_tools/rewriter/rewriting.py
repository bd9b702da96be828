"""Rewriting the files of a scan, in memory."""

from typing import Dict, List, NamedTuple

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import UNKNOWN
from compat_shims._engine.process import references
from compat_shims._engine.review import findings
from compat_shims._engine.review.documents import Cells, Document, Unreadable
from compat_shims._engine.review.drafts import Draft, Unplaceable
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.subjects import Subject
from compat_shims._tools.rewriter import attributes, era_comments, imports, keywords, permits
from compat_shims._tools.scanner.scan import Scan
from compat_shims.shim import Rewrite

_MOST_ROUNDS = 10


class Change(NamedTuple):
    before: Document
    after: Document


def rewrite(scan: Scan) -> List[Change]:
    """Leaves the rewritten files in the scan, so that its findings are what is left to do."""
    changes = []
    for subject in list(scan.subjects()):
        try:
            rewritten = _settled(subject)
            if rewritten.document is not subject.document:
                changes.append(Change(subject.document, era_comments.kept(subject, rewritten)))
        except era_comments.OnlyGuessed as guess:
            message = f"The file was not rewritten. {guess}"
            scan.unread.append(subject.finding(1, UNKNOWN, "era", message))
        except (Unreadable, Unplaceable, ValueError) as problem:
            scan.unread.append(_unsafe(subject.document, problem))
    changes = _of_whole_files(changes, scan)
    replaced = dict(changes)
    scan.documents = [replaced.get(document, document) for document in scan.documents]
    return changes


def _unsafe(document: Document, problem: Exception) -> Finding:
    cause = Unreadable(f"could not be rewritten safely ({str(problem) or 'its layout is unusual'})")
    return findings.unread(document.path, cause)


def _of_whole_files(changes: List[Change], scan: Scan) -> List[Change]:
    """The files that a notebook writes are rewritten apart, and then put back in their cells."""
    wholes = {before: after for before, after in changes if before.whole is before}
    written: Dict[Document, Cells] = {}
    for before, after in changes:
        if before.whole is not before:
            written.setdefault(before.whole, {}).update(after.cells)
    for notebook, cells in written.items():
        try:
            wholes[notebook] = wholes.get(notebook, notebook).with_numbered_cells(cells)
        except ValueError as problem:
            scan.unread.append(_unsafe(notebook, problem))
    return [Change(*pair) for pair in wholes.items()]


def _settled(subject: Subject) -> Subject:
    subject.reported = permits.whole_statements(subject.facts.tree, permits.reported_lines(subject))
    if not subject.reported:
        return subject
    # Each stage sees what the one before has written: a new import can make its uses right as they are.
    stages = [
        [Rewrite("", imports.rewrites, at_imports=True)],
        [Rewrite("", attributes.rewrites)],
        registry.entries(Rewrite),
        [Rewrite("", keywords.rewrites)],
    ]
    for _ in range(_MOST_ROUNDS):
        start = subject
        for stage in stages:
            draft = Draft(subject.document)
            for rewrite in (each for each in stage if not each.versions or subject.runs(each.library, each.versions)):
                for edits in references.load(rewrite.edit)(subject, draft):
                    if rewrite.at_imports or permits.touches(draft, edits, subject.reported):
                        draft.apply(*edits)
            if draft.edits:
                reported, subject = permits.after_edits(draft, subject.reported), subject.rewritten(draft.finished())
                subject.reported = permits.whole_statements(subject.facts.tree, reported)
        if subject is start:
            return subject
    raise ValueError("its rewrites do not come to an end")
