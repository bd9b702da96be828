"""Hiding IPython's own syntax from the parser, without moving any character of the rest."""

import re
from typing import List, Optional, Tuple

from compat_shims._engine.syntax import sources

# The body of these cells is Python.
_PYTHON_CELL = re.compile(r"\s*%%(time|timeit|capture|prun)\b.*")
_TIMED_LINE = re.compile(r"([ \t]*)(%(?:time|timeit|prun)[ \t]+)(?=[^-\s].*)")
_MAGIC_LINE = re.compile(r"([ \t]*(?:[\w, .]+=[ \t]*)?)([%!?][^\r\n]*|[\w.*]+\?\??[ \t]*(?=[\r\n]|$))")
LINES = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def masked(cell: str) -> Tuple[str, Optional[SyntaxError]]:
    """The cell as plain Python; or, if it is not Python even so, blanked and with the error."""
    header = _PYTHON_CELL.match(cell)
    if header:
        cell = _blank(header.group()) + cell[header.end() :]
    elif cell.lstrip().startswith("%%"):
        return _blank(cell), None
    lines = LINES.findall(cell)
    # A line that looks like a magic may be inside a string or brackets, so only the parser can pick them out.
    while True:
        try:
            sources.tree_of("".join(lines))
            return "".join(lines), None
        except SyntaxError as error:
            if not _mask(lines, min(error.lineno or 1, len(lines)) - 1):
                return _blank(cell), error


def _mask(lines: List[str], failed: int) -> bool:
    # An unbalanced quote or bracket in a shell command is reported further down.
    for index in range(failed, -1, -1):
        line = lines[index]
        timed, magic = _TIMED_LINE.match(line), _MAGIC_LINE.match(line)
        if timed:
            lines[index] = timed.group(1) + "0;".ljust(len(timed.group(2))) + line[timed.end() :]
            return True
        if magic:
            lines[index] = magic.group(1) + "0".ljust(len(magic.group(2))) + line[magic.end() :]
            while line.rstrip().endswith("\\") and index + 1 < len(lines):
                index += 1
                line, lines[index] = lines[index], _blank(lines[index])
            return True
    return False


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)
