"""Cells that the notebook's own Python does not run: those that it writes to a file, or hands to another program."""

import re
from typing import Dict, List, Mapping, Match, Optional, Tuple

from compat_shims._engine.review import magics

_WRITERS = ("writefile", "file")
_OTHER_LANGUAGES = "bash sh shell ! html HTML javascript js latex markdown svg SVG sql perl ruby R".split()
_INTERPRETER = re.compile(r"(?:script\s+(?:\S*/)?)?python[\d.]*(?:\s|$)")
_WRITER_ARGUMENTS = re.compile(r"(?P<appends>(?:-a|--append)\s+)?[\"']?(?P<name>.*\.pyw?)[\"']?(?P<too>\s+-a)?")


def python_files(cells: Mapping[Optional[int], str]) -> List[Tuple[str, Dict[Optional[int], str]]]:
    """Each program's file name, if it has one, and the cells that make it up."""
    files: List[Tuple[str, Dict[Optional[int], str]]] = []
    latest: Dict[str, Dict[Optional[int], str]] = {}
    for number, cell in cells.items():
        header = magics.header_of(cell)
        if header is None:
            continue
        target = _WRITER_ARGUMENTS.fullmatch(header.group("arguments").strip())
        if _starts_python(header):
            files.append(("", {number: cell}))
        elif target and header.group("name") in _WRITERS:
            name = target.group("name")
            if name not in latest or not any(target.group("appends", "too")):
                latest[name] = {}
                files.append((name, latest[name]))
            latest[name][number] = cell
    return files


def unknown_magic(cell: str) -> str:
    """The name of a cell's magic, if we cannot tell whether its body is Python."""
    header = magics.header_of(cell)
    if header is None or magics.is_run_as_python(cell) or _starts_python(header):
        return ""
    name = header.group("name")
    # A file name with a variable in it may turn out to be a module's.
    is_plain_file = name in _WRITERS and not re.search(r"[${](?!.*\.\w+\W*$)", header.group("arguments"))
    return "" if is_plain_file or name in _OTHER_LANGUAGES else name


def _starts_python(header: Match[str]) -> bool:
    return bool(_INTERPRETER.match(header.group("name") + header.group("arguments")))
