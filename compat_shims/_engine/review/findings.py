"""What the scanner reports."""

import os
import re
from typing import Any, Dict, NamedTuple, Optional

from compat_shims._engine.model.advice import NOTE, SHIM, SILENT, UNKNOWN
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.reporting import log
from compat_shims._engine.review.documents import Document, NotPython, Unreadable


class Finding(NamedTuple):
    file: str
    cell: Optional[int]
    line: int
    column: int
    category: str
    name: str
    message: str
    fidelity: Optional[str] = None
    fix: str = ""
    id: Optional[str] = None

    def place(self) -> str:
        return f"{self.file}:{f'cell {self.cell}:' if self.cell else ''}{self.line}:{self.column}"

    def as_data(self) -> Dict[str, Any]:
        return dict(self._asdict())


def at(
    document: Document, node: Any, category: str, name: str, message: str, shim: Optional[Shim] = None, fix: str = ""
) -> Finding:
    """A finding at a node of the syntax tree, or at a line number."""
    place = document.place(node) if isinstance(node, int) else document.place(node.lineno, node.col_offset)
    fidelity = shim.fidelity if shim and category in (SHIM, SILENT) else None
    fix = fix or (log.lasting_fix(shim) if shim else "")
    message = _with_cell_numbers(document.whole, message) if document.is_notebook else message
    return Finding(document.path, *place, category, name, message.strip(), fidelity, fix, shim.id if shim else None)


def _with_cell_numbers(document: Document, message: str) -> str:
    """Evidence of an era is cited by its line in the joined cells."""
    cited = rf"(?<!\S)({re.escape(os.path.basename(document.path))}):(\d+)"
    return re.sub(cited, lambda at: "{}:cell {}:{}".format(at.group(1), *document.place(int(at.group(2)))), message)


def unread(path: str, problem: Unreadable) -> Finding:
    category = NOTE if isinstance(problem, NotPython) else UNKNOWN
    message = f"The {problem.extent} {problem}. It was not checked."
    return Finding(path, problem.cell, problem.line, problem.column, category, "", message)
