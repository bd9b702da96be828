"""Hiding IPython's own syntax from the parser, without moving any character of the rest.

IPython's transformer moves text about, and `fix` has to edit it where it stands. So a magic is overwritten in place,
and a prompt or an indent ends in a form feed, at which Python starts counting indentation afresh.
"""

import re
from typing import Iterator, Match, Optional, Pattern, Tuple

from compat_shims._engine.syntax import sources

LINES = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_PROMPT = r"(?:>>>|\.\.\.:?|In \[\d*\]:)(?: |(?=[\r\n])|\Z)"
# All that may stand before a statement that has its line to itself.
MARGIN = re.compile(rf"\s*(?:{_PROMPT}\s*)?")

# Colab allows comments above a cell's magic.
_HEADER = re.compile(r"(?:\s*#[^\r\n]*[\r\n])*\s*(?P<line>%%(?P<name>\S+)(?P<arguments>[^\r\n]*))")
_RUN_THEIR_BODY = ("time", "timeit", "capture", "prun", "debug", "memit")
_INDENT = re.compile(r"[ \t\f]*")
_FIRST_CODE = re.compile(r"(?m)^([ \t]*)[^\s#]")
_REST_OF_COMMAND = re.compile(r"(?:\\\r\n|\\[\r\n]|[^\r\n])*")
_MAGIC = re.compile(r"(?P<target>[\w, .()\[\]]+=[ \t]*)?[%!?]|[\w.*]+\?\??[ \t]*(?=[\r\n]|\Z)")
_TIMER = re.compile(
    r"%?(?:time|timeit|prun|memit)[ \t]+(?:-[a-z]*[nrpslDT][ \t]*[\w.]+[ \t]+|--?[a-z-]+[ \t]+)*(?=[^-\s%!])"
)
# The magics and shell aliases that people type without their `%`.
_AUTOMAGIC = re.compile(
    r"(?:pip|conda|mamba|micromamba|uv|cd|ls|ll|cat|cp|mv|rm|mkdir|rmdir|man|more|less|pushd|env|set_env|run|load|"
    r"load_ext|reload_ext|autoreload|matplotlib|pylab|config|reset|history|who|whos|pinfo|time|timeit|prun|"
    r"\w+_version|\w+(?= --))[ \t]"
)
_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"""'
    r"|'''(?:\\.|[^\\])*?'''"
    r'|"(?:\\.|[^\\"\r\n])*"'
    r"|'(?:\\.|[^\\'\r\n])*'"
    r"|#[^\r\n]*|\\\r\n|\\.|(?P<opens>[(\[{])|(?P<closes>[)\]}])|(?P<ends>\r\n|\r|\n)",
    re.DOTALL,
)


def header_of(cell: str) -> Optional[Match[str]]:
    """A first line such as `%%writefile train.py`, with the groups `name` and `arguments`."""
    return _HEADER.match(cell)


def is_run_as_python(cell: str) -> bool:
    header = header_of(cell)
    return header is None or header.group("name") in _RUN_THEIR_BODY


def without_header(cell: str) -> str:
    header = header_of(cell)
    if header is None:
        return cell
    return cell[: header.start("line")] + blank(header.group("line")) + cell[header.end() :]


def masked(cell: str) -> Tuple[str, Optional[SyntaxError]]:
    """The cell as plain Python; or, if it is not Python even so, blanked and with the error."""
    if not is_run_as_python(cell):
        return blank(cell), None
    python = without_header(cell)
    if _error_in(python) is None:
        return python, None
    python = without_magics(_without_margins(python))
    error = _error_in(python)
    return (blank(cell) if error else python), error


def without_magics(text: str) -> str:
    return "".join(_statements(text))


def blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def _error_in(python: str) -> Optional[SyntaxError]:
    try:
        sources.tree_of(python)
    except SyntaxError as error:
        return error
    return None


def _without_margins(cell: str) -> str:
    """Pasted code comes with the prompts or the indentation of the place that it was copied from."""
    first = _FIRST_CODE.search(cell)
    if first is None:
        return cell
    margins = [first.group(1)]
    if re.compile(_PROMPT).match(cell, first.end(1)):
        margins.insert(0, r"[ \t]*" + _PROMPT)
    return re.sub(f"(?m)^(?:{'|'.join(margins)})", lambda match: _fresh_start(len(match.group())), cell)


def _fresh_start(width: int) -> str:
    return "\f".rjust(width) if width else ""


def _statements(text: str) -> Iterator[str]:
    """Only the start of a statement can be a magic; inside a string or brackets, `%` is Python's."""
    position = 0
    while position < len(text):
        start = _end_of_match(_INDENT, text, position)
        end = _end_of_statement(text, start)
        indent, statement = text[position:start], text[start:end]
        if _MAGIC.match(statement) or (_AUTOMAGIC.match(statement) and _error_in(statement)):
            python = _masked_command(indent, statement)
        else:
            python = indent + statement
        yield python
        position += len(python)


def _masked_command(indent: str, statement: str) -> str:
    """This may be shorter than `statement`, since a bracket that a shell command leaves open does not continue it."""
    magic = _MAGIC.match(statement)
    target = (magic and magic.group("target")) or ""
    timer = _TIMER.match(statement, len(target))
    if timer and not _error_in(target + statement[timer.end() :]):
        width, timed = len(timer.group()), statement[timer.end() :]
        return indent + target + " " * width + timed if target else _fresh_start(width) + indent + timed
    return indent + target + "0" + blank(statement[len(target) + 1 : _end_of_match(_REST_OF_COMMAND, statement, 0)])


def _end_of_match(pattern: Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _end_of_statement(text: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token.lastgroup == "opens") - (token.lastgroup == "closes")
        if token.lastgroup == "ends" and depth <= 0:
            return token.end()
    return len(text)
