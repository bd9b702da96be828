"""Whether a program may hold numbers of fewer than 64 bits, the only ones whose arithmetic NumPy 2 changed."""

import ast
import os
import re
import sys
from typing import Iterator, Optional, Tuple

from compat_shims.toolkit import Code, Facts, Program, last_name, text_in, walk

_TYPE_NAME = r"u?int(8|16|32)|uint(64|p)?|u?intc|u?short|u?byte|ulong(long)?|float(16|32)|half|c?single|complex64"
_TYPE_IN_TEXT = re.compile(rf"{_TYPE_NAME}|[<>=|]?([bBhHiILQeFf]|[iu][124]|u8|f[24]|c8)")
# These give whatever type their data has, or a narrow one of their own.
_IN_NUMPY = re.compile(rf"{_TYPE_NAME}|load|memmap|(un)?packbits|frexp|ctypeslib|sctypes|min_scalar_type")
_ANYWHERE = ("imread", "bytearray", "memoryview", "eval", "exec", "__import__")
_READING_ANY_TYPE = {"array", "ctypes", "importlib", "marshal", "mmap", "pickle", "runpy", "shelve"}
_WITHOUT_ARRAYS = {*getattr(sys, "stdlib_module_names", ()), "compat_shims", "matplotlib", "six", "tqdm"}


def where_from(program: Program) -> str:
    """A clause that says how such a number may get into the program, or nothing if none can."""
    return program.first(_first_source) or ("" if program.is_seen_whole() else "other code may call it")


def _first_source(program: Program, code: Code) -> Optional[str]:
    found = (list(_imported(program, code, code.facts)) or list(_named(code.facts))) if code.facts else []
    if not found:
        return None
    line, what = min(found)
    place = "it" if code.file.endswith(".ipynb") else f"{os.path.basename(code.file)}:{line}"
    return f"{place} {what}"


def _named(facts: Facts) -> Iterator[Tuple[int, str]]:
    for use in facts.uses:
        root, *parts = use.name.split(".")
        if root == "numpy" and any(map(_IN_NUMPY.fullmatch, parts)):
            yield use.node.lineno, "uses " + use.name
    for node in (each for each in walk(facts.tree) if isinstance(each, ast.expr)):
        if _TYPE_IN_TEXT.fullmatch(text_in(node)):
            yield node.lineno, f"has {text_in(node)!r}, which may name a type"
        elif isinstance(node, ast.Call) and last_name(node.func) in _ANYWHERE:
            yield node.lineno, "calls " + last_name(node.func)


def _imported(program: Program, code: Code, facts: Facts) -> Iterator[Tuple[int, str]]:
    for name, line in facts.imports:
        root = name.partition(".")[0]
        is_known = root == "numpy" or (root in _WITHOUT_ARRAYS and root not in _READING_ANY_TYPE)
        if not is_known and program.workspace.modules.find(code, name) is None:
            yield line, "imports " + (root or name)
