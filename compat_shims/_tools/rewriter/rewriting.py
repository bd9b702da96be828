"""Rewriting the files of a scan, in memory."""

from typing import Callable, Iterator, List, NamedTuple, Sequence

from compat_shims._tools.documents import Document, Unreadable
from compat_shims._tools.rewriter import attributes, era_comments, idioms, imports, keywords
from compat_shims._tools.rewriter.drafts import Draft, Edit, Unplaceable
from compat_shims._tools.scanner import findings
from compat_shims._tools.scanner.scan import Scan
from compat_shims._tools.scanner.subjects import Subject

Rewrites = Callable[[Subject, Draft], Iterator[List[Edit]]]
# Each stage sees what the one before has written: a new import can make its uses right as they are.
_STAGES: Sequence[Sequence[Rewrites]] = ([imports.rewrites], [attributes.rewrites], idioms.ALL, [keywords.rewrites])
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
        except (Unreadable, Unplaceable, ValueError) as problem:
            cause = Unreadable(f"could not be rewritten safely ({problem or 'its layout is unusual'})")
            scan.unread.append(findings.unread(subject.document.path, cause))
    replaced = dict(changes)
    scan.documents = [replaced.get(document, document) for document in scan.documents]
    return changes


def _settled(subject: Subject) -> Subject:
    for _ in range(_MOST_ROUNDS):
        start = subject
        for stage in _STAGES:
            draft = Draft(subject.document)
            for rewrites in stage:
                for edits in rewrites(subject, draft):
                    draft.apply(*edits)
            if draft.edits:
                subject = subject.rewritten(draft.finished())
        if subject is start:
            return subject
    raise ValueError("its rewrites do not come to an end")
