"""What `check` and `fix` read: Python source, notebooks seen as one program, and the files that those write."""

import io
import json
import os
import tokenize
from bisect import bisect_right
from typing import Dict, Iterator, List, Mapping, Optional, Tuple

from compat_shims._engine.review import foreign_cells, magics, notebook_files
from compat_shims._engine.syntax import sources
from compat_shims._engine.syntax.facts import Facts

# Most of a notebook is its outputs, which are not parsed.
LARGEST_NOTEBOOK = 100_000_000
# A file that is no notebook has one cell, with no number.
Cells = Dict[Optional[int], str]


class Unreadable(Exception):
    """`extent` is what could not be read, where that is neither the file nor the cell."""

    def __init__(
        self, cause: str, line: int = 1, column: int = 1, cell: Optional[int] = None, extent: str = ""
    ) -> None:
        super().__init__(cause)
        self.line = line
        self.column = column
        self.cell = cell
        self.extent = extent or ("cell" if cell else "file")


class NotPython(Unreadable):
    """It is passed over, and that is no cause for suspicion."""


class Document:
    """`code` is the cells joined, or the file's text; `python` is the same with IPython's syntax masked."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.data = data
        self.is_notebook = _is_notebook(path)
        # The document for all of the file. Only a `WrittenFile` has another than itself.
        self.whole = self
        self.passed_over: List[Unreadable] = []
        self.python_version = ""
        self._written: Optional[List[WrittenFile]] = None
        try:
            self._decode()
            self._set_cells(self._notebook_cells() if self.is_notebook else {None: self.text})
            if len(self.code) > sources.LARGEST_FILE:
                raise ValueError(f"its code is over the limit of {sources.LARGEST_FILE:,} characters")
            if self.is_notebook or path.lower().endswith(".ipy"):
                self._parse("\n".join(self._masked_cells()))
            else:
                self._parse_script()
        except SyntaxError as error:
            raise _unparsed(error) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise Unreadable(f"cannot be read: {str(error) or 'it is nested too deeply'}") from None

    def place(self, line: int, byte_offset: int = 0) -> Tuple[Optional[int], int, int]:
        """The cell, line and column that users know, for a position in the syntax tree."""
        index = min(bisect_right(self._first_lines, line), len(self.cells)) - 1
        before = b"".join(self._lines[line - 1 : line])[: max(byte_offset, 0)].decode(errors="ignore")
        return self._numbers[index], line - self._first_lines[index] + 1, len(before) + 1

    def joined_line(self, cell: Optional[int], line: int) -> int:
        """The reverse of `place`."""
        return self._first_line_of[cell] + line - 1

    def with_cells(self, cells: List[str]) -> "Document":
        if not self.is_notebook:
            return Document(self.path, cells[0].encode(self.encoding))
        return self.with_numbered_cells(dict(zip(self.cells, cells)))

    def with_numbered_cells(self, cells: Mapping[Optional[int], str]) -> "Document":
        numbered = {number: cell for number, cell in cells.items() if number}
        return Document(self.path, notebook_files.with_cells(self.text, numbered).encode(self.encoding))

    def written_files(self) -> "List[WrittenFile]":
        """The programs that a notebook holds beside its own, in cells such as `%%writefile train.py`."""
        if self._written is None:
            self._written = []
            for name, cells in foreign_cells.python_files(self.cells) if self.is_notebook else ():
                try:
                    self._written.append(WrittenFile(self, name, cells))
                except Unreadable as problem:
                    self.passed_over.append(problem)
        return self._written

    def _decode(self) -> None:
        if self.is_notebook:
            self.encoding: str = json.detect_encoding(self.data)
        else:
            self.encoding = tokenize.detect_encoding(io.BytesIO(self.data).readline)[0]
        try:
            self.text = self.data.decode(self.encoding)
        except UnicodeDecodeError as error:
            if self.is_notebook and error.reason == "unexpected end of data":
                raise ValueError(notebook_files.CUT_OFF) from None
            raise

    def _notebook_cells(self) -> Cells:
        notebook = notebook_files.read(self.text)
        if "py" not in notebook.language.lower():
            raise NotPython(f"is a notebook in {notebook.language}, not in Python")
        self.python_version = notebook.version
        return {number: cell for number, cell in notebook.cells.items()}

    def _set_cells(self, cells: Cells) -> None:
        self.cells = cells
        # A cell need not end its last line.
        self.code = "\n".join(cells.values())
        self._numbers = list(cells) or [None]
        self._first_lines = [1]
        for cell in list(cells.values())[:-1]:
            self._first_lines.append(self._first_lines[-1] + len(magics.LINES.findall(cell + "\n")))
        self._first_line_of = dict(zip(cells, self._first_lines))
        self._lines: List[bytes] = []

    def _parse(self, python: str) -> None:
        self.python = python
        self.facts = Facts(sources.tree_of(python))
        self._lines = python.encode(errors="replace").splitlines()

    def _parse_script(self) -> None:
        """One that was pasted together from a notebook may still have its magics."""
        try:
            self._parse(self.code)
        except SyntaxError as error:
            self._parse(magics.without_magics(self.code))
            cause = "is in IPython's syntax, which plain Python cannot run"
            self.passed_over.append(Unreadable(cause, error.lineno or 1, extent="line"))

    def _masked_cells(self) -> Iterator[str]:
        for number, cell in self.cells.items():
            python, error = magics.masked(cell)
            unknown_magic = foreign_cells.unknown_magic(cell)
            if error is not None:
                self.passed_over.append(_unparsed(error, number))
            elif unknown_magic:
                self.passed_over.append(NotPython(f"is run by %%{unknown_magic}", cell=number))
            yield python


class WrittenFile(Document):
    """Cells that a notebook writes to a file, or hands to another Python. They share no names with its other cells."""

    def __init__(self, notebook: Document, name: str, cells: Cells) -> None:
        vars(self).update(vars(notebook))
        self.name = name
        self.passed_over, self._written = [], []
        self._set_cells(cells)
        try:
            self._parse("\n".join(map(magics.without_header, cells.values())))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cell, line, _ = self.place(getattr(error, "lineno", None) or 1)
            cause = f"does not parse on this Python: {getattr(error, 'msg', error)}"
            raise Unreadable(cause, line, cell=cell) from None

    def with_cells(self, cells: List[str]) -> "Document":
        return WrittenFile(self.whole, self.name, dict(zip(self.cells, cells)))


def read(path: str) -> Document:
    limit = LARGEST_NOTEBOOK if _is_notebook(path) else sources.LARGEST_FILE
    try:
        if os.path.isdir(path):
            os.listdir(path)
        if os.path.islink(path) and not os.path.exists(path):
            raise Unreadable("is a link to something that does not exist")
        if not os.path.isfile(path):
            raise Unreadable("is not a regular file")
        if os.path.getsize(path) > limit:
            raise Unreadable(f"is over the limit of {limit:,} bytes for one file")
        with open(path, "rb") as file:
            return Document(path, file.read())
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None


def as_users_write_it(path: str) -> str:
    return os.path.relpath(path) if path.startswith(os.path.join(os.getcwd(), "")) else path


def _is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def _unparsed(error: SyntaxError, cell: Optional[int] = None) -> Unreadable:
    return Unreadable(f"does not parse on this Python: {error.msg}", error.lineno or 1, error.offset or 1, cell)
