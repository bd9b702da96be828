"""For `check` and `fix`: Keras 1 trained for ten epochs unless it was told otherwise."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Finding, Subject
from compat_shims.toolkit import SILENT, is_spelled_out, keyword, passed


def find_default_epochs(subject: Subject) -> Iterator[Finding]:
    for call in _without_epochs(subject):
        shim = subject.entry("keras.Model.fit.default_epochs")
        yield subject.finding(call, SILENT, ".fit", f"{shim.reason} {subject.era('keras').because()}", shim)


def write_default_epochs(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for call in _without_epochs(subject):
        with draft.attempt():
            yield [draft.appended(call, "epochs=10")]


def _without_epochs(subject: Subject) -> Iterator[ast.Call]:
    for call, _ in subject.method_calls("keras.Model", "fit") if subject.predates("keras", "2.0") else ():
        has_epochs = passed(call, 3, "epochs") or keyword(call, "nb_epoch")
        if is_spelled_out(call) and passed(call, 1, "y") and not has_epochs:
            yield call
