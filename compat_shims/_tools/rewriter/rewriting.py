"""Rewriting the files of a scan, in memory."""

from typing import Callable, Iterator, List, NamedTuple, Sequence

from compat_shims._tools.documents import Document, Unreadable
from compat_shims._tools.rewriter import attributes, era_comments, idioms, imports, keywords, permits
from compat_shims._tools.rewriter.drafts import Draft, Edit, Unplaceable
from compat_shims._tools.rewriter.idioms import graph_mode
from compat_shims._tools.scanner import findings
from compat_shims._tools.scanner.scan import Scan
from compat_shims._tools.scanner.subjects import Subject

Rewrites = Callable[[Subject, Draft], Iterator[List[Edit]]]
# Each stage sees what the one before has written: a new import can make its uses right as they are.
_STAGES: Sequence[Sequence[Rewrites]] = ([imports.rewrites], [attributes.rewrites], idioms.ALL, [keywords.rewrites])
# These mend at an import what is reported further down, and look for such a report themselves.
_AT_IMPORTS = (imports.rewrites, graph_mode.rewrites)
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
            scan.unread.append(findings.at(subject.document, 1, findings.UNKNOWN, "era", message))
        except (Unreadable, Unplaceable, ValueError) as problem:
            cause = Unreadable(f"could not be rewritten safely ({problem or 'its layout is unusual'})")
            scan.unread.append(findings.unread(subject.document.path, cause))
    replaced = dict(changes)
    scan.documents = [replaced.get(document, document) for document in scan.documents]
    return changes


def _settled(subject: Subject) -> Subject:
    subject.reported = permits.whole_statements(subject.facts.tree, permits.reported_lines(subject))
    if not subject.reported:
        return subject
    for _ in range(_MOST_ROUNDS):
        start = subject
        for stage in _STAGES:
            draft = Draft(subject.document)
            for rewrites in stage:
                for edits in rewrites(subject, draft):
                    if rewrites in _AT_IMPORTS or permits.touches(draft, edits, subject.reported):
                        draft.apply(*edits)
            if draft.edits:
                reported, subject = permits.after_edits(draft, subject.reported), subject.rewritten(draft.finished())
                subject.reported = permits.whole_statements(subject.facts.tree, reported)
        if subject is start:
            return subject
    raise ValueError("its rewrites do not come to an end")
