"""Scanning a set of files."""

import atexit
import gc
import logging
import os
import sys
import warnings
from itertools import chain
from typing import Callable, Iterable, Iterator, List, Sequence, TypeVar

import compat_shims
from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import NOTE
from compat_shims._engine.process import references, state
from compat_shims._engine.review import documents, findings, installed
from compat_shims._engine.review.documents import Document, Unreadable
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.programs import Programs
from compat_shims._engine.review.subjects import Subject
from compat_shims._tools.scanner import blind_spots, calls, dotted_names, members, pickles, telltales, unread_code
from compat_shims._tools.selection import Selection
from compat_shims.shim import Hazard

Item = TypeVar("Item")
Progress = Callable[[str, Sequence[Item]], Iterable[Item]]


class Scan:
    def __init__(self, paths: Sequence[str], progress: Progress) -> None:  # type: ignore[type-arg]
        _prepare()
        # Every tree is kept to the end, and the collector would walk them all again and again, even at exit.
        gc.disable()
        if sys.version_info >= (3, 7):
            atexit.register(gc.freeze)
        self.paths = paths
        self.progress = progress
        selection = Selection(paths)
        self.files = selection.files
        # The files that were checked only because a named one imports them.
        self.imported: List[str] = []
        self.documents: List[Document] = []
        self.unread = [Finding(path, None, 1, 1, NOTE, "", reason) for path, reason in selection.left_out.items()]
        for file in progress("read", self.files):
            try:
                self.documents.append(documents.read(file))
            except Unreadable as problem:
                self.unread.append(findings.unread(file, problem))

    def subjects(self) -> Iterator[Subject]:
        return self._subjects_of(self._programs())

    def findings(self) -> List[Finding]:
        """In the files that were named, and in the user's other files that those import."""
        programs = self._programs()
        subjects = chain(self._subjects_of(programs), self._imported_subjects(programs))
        found = [finding for subject in subjects for finding in examine(subject)] + self.unread
        return sorted(dict.fromkeys(found), key=lambda each: (each.file, each.cell or 0, each.line, each.column))

    def _units(self) -> List[Document]:
        return [each for document in self.documents for each in (document, *document.written_files())]

    def _subjects_of(self, programs: Programs) -> Iterator[Subject]:
        return (Subject(document, programs) for document in self.progress("checked", self._units()))

    def _imported_subjects(self, programs: Programs) -> Iterator[Subject]:
        named = set(map(os.path.realpath, self.files))
        for code in (each for each in programs.only_imported if os.path.realpath(each.file) not in named):
            path = documents.as_users_write_it(code.file)
            self.imported.append(path)
            try:
                yield Subject(documents.read(path), programs, code)
            except Unreadable as problem:
                self.unread.append(findings.unread(path, problem))

    def _programs(self) -> Programs:
        programs = Programs(self._units(), self.paths)
        # Dating a file asks the library what it has, and one file's era can depend on any other's.
        for code in programs.codes:
            for root in {use.name.partition(".")[0] for use in code.facts.uses} if code.facts else ():
                for library in installed.libraries_of(root):
                    installed.load(library)
        programs.start()
        return programs


def examine(subject: Subject) -> Iterator[Finding]:
    yield from (findings.unread(subject.document.path, problem) for problem in subject.document.passed_over)
    finders = (dotted_names.find, calls.find, members.find, _hazards, telltales.find)
    found = [finding for find in finders for finding in find(subject)]
    yield from found
    yield from blind_spots.find(subject)
    named = {finding.name for finding in found}
    yield from (each for each in unread_code.find(subject) if each.name not in named)
    yield from pickles.find(subject)
    explained = {(finding.cell, finding.line) for finding in found}
    yield from (each for each in blind_spots.old_idioms(subject) if (each.cell, each.line) not in explained)


def _hazards(subject: Subject) -> Iterator[Finding]:
    for hazard in registry.entries(Hazard):
        if not hazard.versions or subject.runs(hazard.library, hazard.versions):
            yield from references.load(hazard.find)(subject)


def _prepare() -> None:
    """Make this process fit for scanning: every shim known, nothing printed, and none of the user's code in reach."""
    os.environ.update(COMPAT_SHIMS="on", COMPAT_SHIMS_SKIP="")
    for library in state.libraries.values():
        os.environ.update(library.quiet)
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    # `python -m` puts the working folder first, where a keras.py of the user's would be run.
    if os.path.abspath(sys.path[0]) == os.getcwd():
        del sys.path[0]
    compat_shims.install()
    registry.load_all()
