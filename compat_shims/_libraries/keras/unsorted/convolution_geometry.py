"""Keras 1 took a kernel's sides one by one, where Keras 2 takes its size and then its stride."""

import ast
from typing import Iterator, List

from compat_shims._libraries.keras import dialect
from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import (
    literal,
)

_RENAMED = {"border_mode": "padding", "subsample": "strides"}
_KERAS_2_ONLY = {"padding", "strides", "data_format"}
_LEFT_ALONE = {"nb_row", "nb_col", "dim_ordering", "atrous_rate", None}


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for traced in subject.traced if subject.runs("keras", ">=2.4") else ():
        call = traced.use.call
        if call is None or not subject.objects.constructs(call, "keras.layers.Conv2D"):
            continue
        era = subject.era("keras").without_guesses()
        passed = {each.arg for each in call.keywords}
        is_standalone = dialect.is_standalone(era.traits) and era.precedes("2.4")
        if passed & (_KERAS_2_ONLY | _LEFT_ALONE) or not (passed & set(_RENAMED) or is_standalone):
            continue
        with draft.attempt():
            old = [each for each in call.keywords if each.arg in _RENAMED]
            edits = [draft.edit(*draft.keyword_span(call, each), _RENAMED[str(each.arg)]) for each in old]
            if len(call.args) == 3 and all(isinstance(literal(side), int) for side in call.args[1:]):
                start, end = draft.span(call.args[1])[0], draft.span(call.args[2])[1]
                yield [*edits, draft.edit(start, start, "("), draft.edit(end, end, ")")]
            elif len(call.args) < 3 and not any(isinstance(each, ast.Starred) for each in call.args):
                yield edits
