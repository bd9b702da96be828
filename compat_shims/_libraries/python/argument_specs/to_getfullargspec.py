"""`inspect.getargspec` gave the first four fields of `getfullargspec`, the third under another name."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject

_FIELDS = {"args": "args", "varargs": "varargs", "keywords": "varkw", "defaults": "defaults"}


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for call in subject.shimmed_calls("inspect.getargspec"):
        user = subject.parent_of(call)
        if isinstance(call.func, ast.Attribute):
            with draft.attempt():
                renamed, end = draft.attribute_renamed(call.func, "getfullargspec"), draft.span(call)[1]
                if isinstance(user, ast.Attribute) and user.attr in _FIELDS:
                    yield [renamed, draft.attribute_renamed(user, _FIELDS[user.attr])]
                elif (isinstance(user, ast.Subscript) and user.value is call) or _unpacks(user):
                    yield [renamed, draft.edit(end, end, "[:4]")]


def _unpacks(node: object) -> bool:
    return isinstance(node, ast.Assign) and all(isinstance(target, ast.Tuple) for target in node.targets)
