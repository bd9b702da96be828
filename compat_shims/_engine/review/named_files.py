"""The files on the disk that an expression in the code may name."""

import ast
import glob
import os
import re
from itertools import islice
from typing import List, Optional

from compat_shims._engine.review.subjects import Subject
from compat_shims._engine.syntax.facts import text_in
from compat_shims._engine.syntax.guards import last_name

_FIELD = re.compile(r"%\d*[sd]|\{[^{}]*\}")
_JOINERS = ("join", "Path", "str", "abspath")
_MOST_FILES = 5
# With more, the search would go through a whole tree of data.
_MOST_COMPUTED_FOLDERS = 2
# How many expressions inside each other are followed, which also ends `name = name`.
_DEEPEST = 8


def files_named(subject: Subject, path: Optional[ast.expr]) -> List[str]:
    """A few of them, from the file's folder or the working one. A part that is computed may be anything."""
    pattern = re.sub(r"\*+", "*", _pattern(subject, path, _DEEPEST))
    folder, name = os.path.split(pattern)
    if name in ("", "*") or folder.count("*") > _MOST_COMPUTED_FOLDERS or "\0" in pattern:
        return []
    beside = os.path.join(glob.escape(os.path.dirname(subject.code.file)), pattern)
    return _some_matches(beside) or _some_matches(pattern)


def _some_matches(pattern: str) -> List[str]:
    return sorted(islice(glob.iglob(pattern), _MOST_FILES))


def _pattern(subject: Subject, node: Optional[ast.expr], depth: int) -> str:
    def of(part: ast.expr) -> str:
        return _pattern(subject, part, depth - 1)

    node = subject.written_value(node) if depth else None
    if isinstance(node, ast.JoinedStr):
        return "".join(map(of, node.values))
    if isinstance(node, ast.FormattedValue):
        return of(node.value)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return of(node.left) + of(node.right)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        return os.path.join(of(node.left), of(node.right))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        return of(node.left)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "format":
        return of(node.func.value)
    if isinstance(node, ast.Call) and node.args and last_name(node.func) in _JOINERS:
        return os.path.join(*map(of, node.args))
    return "*".join(map(glob.escape, _FIELD.split(text_in(node)))) or "*"
