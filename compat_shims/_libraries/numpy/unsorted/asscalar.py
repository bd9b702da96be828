"""`np.asscalar(a)` was `a.item()`."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import (
    is_spelled_out,
)


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for call in subject.shimmed_calls("numpy.asscalar"):
        if len(call.args) == 1 and is_spelled_out(call):
            with draft.attempt():
                bracketed = draft.code[draft.span(call.func)[1] : draft.span(call)[1]].strip()
                is_simple = isinstance(call.args[0], (ast.Name, ast.Attribute, ast.Call, ast.Subscript))
                array = bracketed[1:-1] if is_simple and bracketed[1:-1] == draft.text(call.args[0]) else bracketed
                if not bracketed[:-1].rstrip().endswith(","):
                    yield [draft.replacing(call, array + ".item()")]
