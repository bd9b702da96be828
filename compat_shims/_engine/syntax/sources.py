"""Reading the source of running code."""

import ast
import linecache
import os
import re
import sys
import tokenize
import warnings
from typing import Dict, Optional, Set, Tuple

from compat_shims._engine.process import state
from compat_shims._engine.syntax.bindings import Scope
from compat_shims._engine.syntax.facts import Facts

LARGEST_FILE = 2_000_000
# The module that `fix` writes into a project, and the words at its top that tell it from a user's file of that name.
HELPER_NAME = "legacy_helpers"
HELPER_MARK = "Written by `compat-shims fix`."
_STANDARD_FOLDER = os.path.dirname(os.__file__) + os.sep
_TOP_STATEMENT = re.compile(r"(try|if|for|with|def|class|import|from)\b")


class _Parsed:
    def __init__(self) -> None:
        self.facts: Dict[str, Tuple[str, Optional[Facts]]] = {}
        self.cells: Set[str] = set()
        # What a notebook's cells have bound so far.
        self.notebook = Scope(ast.parse(""))


def _parsed() -> _Parsed:
    return state.remembered(_Parsed)


def text_of(file: str) -> str:
    """A file's or notebook cell's source, or nothing if there is none to be had."""
    if file == "<string>" and sys.argv[:1] == ["-c"] and hasattr(sys, "orig_argv"):
        return str(sys.orig_argv[-len(sys.argv)])
    try:
        if os.path.getsize(file) > LARGEST_FILE:
            return ""
        with tokenize.open(file) as opened:
            return opened.read()
    except (OSError, SyntaxError, ValueError):
        return "".join(linecache.getlines(file))


def facts_of(file: str, text: Optional[str] = None) -> Optional[Facts]:
    text = text_of(file) if text is None else text
    if file not in _parsed().facts or _parsed().facts[file][0] != text:
        _parsed().facts[file] = text, parse(text, _parsed().notebook if file in _parsed().cells else None)
    return _parsed().facts[file][1]


def facts_around(file: str, line: int) -> Tuple[Optional[Facts], int]:
    """Facts that cover a line, and its number in them. Libraries probe as they load, and have long files."""
    if is_installed(file) and file not in _parsed().facts:
        lines = text_of(file).split("\n")
        first = next((at for at in reversed(range(min(line, len(lines)))) if _TOP_STATEMENT.match(lines[at])), 0)
        end = next((at for at in range(line, len(lines)) if _TOP_STATEMENT.match(lines[at])), len(lines))
        facts = parse("\n".join(lines[first:end]))
        if facts is not None:
            return facts, line - first
    return facts_of(file), line


def parse(text: str, outer: Optional[Scope] = None) -> Optional[Facts]:
    if not text:
        return None
    try:
        return Facts(tree_of(text), outer)
    except (SyntaxError, ValueError, RecursionError):
        return None


def tree_of(text: str) -> ast.Module:
    # Python has already warned of whatever is odd in this code, or will.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)


def add_cell(file: str) -> None:
    _parsed().cells.add(file)
    facts_of(file)
    remember_imports(text_of(file))


def remember_imports(cell_text: str) -> None:
    facts = parse(cell_text, _parsed().notebook)
    if facts is not None:
        _parsed().notebook.bound.update(facts.scope.bound)
        _parsed().notebook.star_imports = list(dict.fromkeys(facts.scope.star_imports))


def is_cell(file: str) -> bool:
    return file in _parsed().cells


def is_installed(file: str) -> bool:
    """Whether a file belongs to Python or an installed package, and not to the user's program."""
    if "site-packages" in file or "dist-packages" in file or file.startswith("<frozen "):
        return True
    return is_standard(file)


def is_helper(file: str) -> bool:
    return os.path.basename(file).startswith(HELPER_NAME) and HELPER_MARK in text_of(file)


def is_standard(file: str) -> bool:
    return file.startswith(_STANDARD_FOLDER) and "-packages" not in file
