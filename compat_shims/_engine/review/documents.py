"""The files that `check` and `fix` read: Python source, and notebooks seen as one program."""

import io
import os
import tokenize
from bisect import bisect_right
from typing import Dict, Iterator, List, Optional, Tuple

from compat_shims._engine.review import magics, notebook_files
from compat_shims._engine.syntax import sources
from compat_shims._engine.syntax.facts import Facts

# Most of a notebook is its outputs, which are not parsed.
LARGEST_NOTEBOOK = 100_000_000


class Unreadable(Exception):
    def __init__(self, cause: str, line: int = 1, column: int = 1, cell: Optional[int] = None) -> None:
        super().__init__(cause)
        self.line = line
        self.column = column
        self.cell = cell


class Document:
    """`code` is the cells joined, or the file's text; `python` is the same with IPython's syntax masked."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.data = data
        self.is_notebook = _is_notebook(path)
        self.bad_cells: List[Unreadable] = []
        self.cells: Dict[Optional[int], str] = {}
        self.python_version = ""
        try:
            self.encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            self.text = data.decode(self.encoding)
            if self.is_notebook:
                cells, self.python_version = notebook_files.read(self.text)
                self.cells.update(cells.items())
            else:
                self.cells[None] = self.text
            # A cell need not end its last line.
            self.code = "\n".join(self.cells.values())
            if len(self.code) > sources.LARGEST_FILE:
                raise ValueError(f"its code is over the limit of {sources.LARGEST_FILE:,} characters")
            self.python = "\n".join(self._masked_cells()) if self.is_notebook else self.code
            self.facts = Facts(sources.tree_of(self.python))
        except SyntaxError as error:
            raise _unparsed(error) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise Unreadable(f"cannot be read: {error or 'it is nested too deeply'}") from None
        self._first_lines = [1]
        for cell in list(self.cells.values())[:-1]:
            self._first_lines.append(self._first_lines[-1] + len(magics.LINES.findall(cell + "\n")))
        self._first_line_of = dict(zip(self.cells, self._first_lines))
        self._lines = self.python.encode(errors="replace").splitlines()

    def place(self, line: int, byte_offset: int = 0) -> Tuple[Optional[int], int, int]:
        """The cell, line and column that users know, for a position in the syntax tree."""
        index = min(bisect_right(self._first_lines, line), len(self.cells)) - 1
        before = b"".join(self._lines[line - 1 : line])[: max(byte_offset, 0)].decode(errors="ignore")
        return list(self.cells)[index], line - self._first_lines[index] + 1, len(before) + 1

    def joined_line(self, cell: Optional[int], line: int) -> int:
        """The reverse of `place`."""
        return self._first_line_of[cell] + line - 1

    def with_cells(self, cells: List[str]) -> "Document":
        if not self.is_notebook:
            return Document(self.path, cells[0].encode(self.encoding))
        numbered = {number: cell for number, cell in zip(self.cells, cells) if number}
        return Document(self.path, notebook_files.with_cells(self.text, numbered).encode(self.encoding))

    def _masked_cells(self) -> Iterator[str]:
        for number, cell in self.cells.items():
            python, error = magics.masked(cell)
            if error is not None:
                self.bad_cells.append(_unparsed(error, number))
            yield python


def read(path: str) -> Document:
    limit = LARGEST_NOTEBOOK if _is_notebook(path) else sources.LARGEST_FILE
    try:
        if os.path.isdir(path):
            os.listdir(path)
        if not os.path.isfile(path):
            raise Unreadable("is not a regular file")
        if os.path.getsize(path) > limit:
            raise Unreadable(f"is over the limit of {limit:,} bytes for one file")
        with open(path, "rb") as file:
            return Document(path, file.read())
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None


def _is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def _unparsed(error: SyntaxError, cell: Optional[int] = None) -> Unreadable:
    return Unreadable(f"does not parse on this Python: {error.msg}", error.lineno or 1, error.offset or 1, cell)
