"""Rewriting the files of a scan, in memory."""

import os
from contextlib import suppress
from typing import Dict, FrozenSet, Iterator, List, NamedTuple, Optional, Set, Tuple

from compat_shims._engine.dating.code import Code
from compat_shims._engine.model.advice import UNKNOWN
from compat_shims._engine.process import references, state
from compat_shims._engine.review import findings, helper_uses
from compat_shims._engine.review.documents import Cells, Document, Unreadable
from compat_shims._engine.review.drafts import Draft, Unplaceable
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.helper_module import HelperModule
from compat_shims._engine.review.pieces import Origin
from compat_shims._engine.review.subjects import Subject
from compat_shims._tools.rewriter import (
    attributes,
    destinations,
    era_comments,
    imports,
    keywords,
    permits,
    stand_ins,
    supplied_modules,
    topics,
    unused_names,
)
from compat_shims._tools.scanner.scan import Scan
from compat_shims.shim import Destination, Rewrite

_MOST_ROUNDS = 20


class Change(NamedTuple):
    """`needs` has the paths of the helper modules that the new text imports. One that is new has an empty `before`."""

    before: Document
    after: Document
    needs: FrozenSet[str] = frozenset()


def rewrite(scan: Scan, destination: Optional[Destination] = None) -> List[Change]:
    """Leaves the rewritten files in the scan, so that its findings are what is left to do. Helpers come first."""
    subjects = list(scan.subjects())
    originals = _state_proven_ages(scan, subjects) if destination is None else {}
    results = _results(scan, list(scan.subjects()) if originals else subjects, destination)
    wanted: Dict[HelperModule, List[Origin]] = {}
    needs: Dict[Document, Set[str]] = {}
    for before, after, _ in results:
        for helper, origin in helper_uses.used_by(after):
            wanted.setdefault(helper, []).append(origin)
            needs.setdefault(before.document.whole, set()).add(helper.path)
    rewritten = _of_whole_files([Change(before.document, text) for before, _, text in results], scan)
    texts = {**{dated: dated for dated in originals}, **{change.before: change.after for change in rewritten}}
    changes = [Change(originals.get(old, old), new, frozenset(needs.get(old, ()))) for old, new in texts.items()]
    helpers = list(_helper_changes(wanted))
    replaced = {os.path.abspath(change.before.path) for change in helpers}
    scan.documents = [texts.get(each, each) for each in scan.documents if os.path.abspath(each.path) not in replaced]
    scan.documents += [change.after for change in helpers]
    return helpers + changes


def _state_proven_ages(scan: Scan, subjects: List[Subject]) -> Dict[Document, Document]:
    """Gives the earlier text of each file that has got a comment. Other rewrites depend on it, so it comes first."""
    dated = []
    for subject in subjects:
        with suppress(Unplaceable):
            document = era_comments.proven(subject)
            dated += [Change(subject.document, document)] if document is not subject.document else []
    replaced = {change.before: change.after for change in _of_whole_files(dated, scan)}
    scan.documents = [replaced.get(document, document) for document in scan.documents]
    return {after: before for before, after in replaced.items()}


def _results(
    scan: Scan, subjects: List[Subject], destination: Optional[Destination]
) -> List[Tuple[Subject, Subject, Document]]:
    """Each file that changes: as it was, as it is rewritten, and with its era comment."""
    results = []
    # Half a program cannot move, so one file that stays keeps all that it is joined to.
    staying: Set[Code] = set()
    given = {subject.code for subject in subjects}
    for subject in subjects:
        moving = destination if destination and destinations.is_for(destination, subject) else None
        try:
            rewritten = _moved(subject, moving, given) if moving else _settled(subject)
            if rewritten.document is not subject.document:
                results.append((subject, rewritten, era_comments.kept(subject, rewritten)))
            continue
        except era_comments.OnlyGuessed as guess:
            scan.unread.append(subject.finding(1, UNKNOWN, "era", f"The file was not rewritten. {guess}"))
        except (Unreadable, Unplaceable, ValueError) as problem:
            scan.unread.append(_not_moved(subject, moving, problem) if moving else _unsafe(subject.document, problem))
        staying.update(subject.program() if moving else ())
    return [each for each in results if each[0].code not in staying]


def _moved(subject: Subject, destination: Destination, given: Set[Code]) -> Subject:
    library = state.libraries[destination.library]
    for code in subject.program():
        if code not in given and code.names(library.name) and not code.is_helper:
            raise ValueError(f"{os.path.relpath(code.file)} has to move with it, and was not given")
    subject.leaving = destination.library
    return destinations.moved(destination, _settled(subject, destination))


def _not_moved(subject: Subject, destination: Destination, problem: Exception) -> Finding:
    message = f"The program was not moved to {destination.name}, because {str(problem) or 'its layout is unusual'}."
    return subject.finding(1, UNKNOWN, destination.library, message)


def _helper_changes(wanted: Dict[HelperModule, List[Origin]]) -> Iterator[Change]:
    for helper, origins in wanted.items():
        after = helper.with_added(origins)
        if after is not None:
            yield Change(helper.existing or Document(helper.path, b""), after)


def _unsafe(document: Document, problem: Exception) -> Finding:
    cause = Unreadable(f"could not be rewritten safely ({str(problem) or 'its layout is unusual'})")
    return findings.unread(document.path, cause)


def _of_whole_files(changes: List[Change], scan: Scan) -> List[Change]:
    """The files that a notebook writes are rewritten apart, and then put back in their cells."""
    wholes = {before: after for before, after, _ in changes if before.whole is before}
    written: Dict[Document, Cells] = {}
    for before, after, _ in changes:
        if before.whole is not before:
            written.setdefault(before.whole, {}).update(after.cells)
    for notebook, cells in written.items():
        try:
            wholes[notebook] = wholes.get(notebook, notebook).with_numbered_cells(cells)
        except ValueError as problem:
            scan.unread.append(_unsafe(notebook, problem))
    return [Change(*pair) for pair in wholes.items()]


def _settled(subject: Subject, destination: Optional[Destination] = None) -> Subject:
    subject.reported = permits.whole_statements(subject.facts.tree, permits.reported_lines(subject))
    if not subject.reported or subject.code.is_helper:
        return subject
    of_topics = [each for each in topics.rewrites() if not destination or destinations.allows(destination, each)]
    # Each stage sees what the one before has written: a new import can make its uses right as they are.
    stages = [
        [Rewrite("", supplied_modules.rewrites, at_imports=True), Rewrite("", stand_ins.in_large_libraries)],
        [Rewrite("", attributes.into_other_packages), Rewrite("", unused_names.rewrites)],
        [Rewrite("", imports.rewrites, at_imports=True)],
        [Rewrite("", attributes.rewrites)],
        of_topics,
        [Rewrite("", keywords.rewrites)],
    ]
    for _ in range(_MOST_ROUNDS):
        start = subject
        for stage in stages:
            subject = _after_stage(subject, stage)
        if subject is start:
            subject = _after_stage(subject, [Rewrite("", stand_ins.rewrites)])
        if subject is start:
            return subject
    raise ValueError("its rewrites do not come to an end")


def _after_stage(subject: Subject, stage: List[Rewrite]) -> Subject:
    draft = Draft(subject.document)
    for rewrite in (each for each in stage if not each.versions or subject.runs(each.library, each.versions)):
        for edits in references.load(rewrite.edit)(subject, draft):
            if rewrite.at_imports or permits.touches(draft, edits, subject.reported):
                draft.apply(*edits)
    if not draft.edits:
        return subject
    reported, subject = permits.after_edits(draft, subject.reported), subject.rewritten(draft.finished())
    subject.reported = permits.whole_statements(subject.facts.tree, reported)
    return subject
