"""Edits to one file. Whatever no edit covers stays as it is, byte for byte."""

import ast
import re
from bisect import bisect_left, bisect_right, insort
from collections import deque
from contextlib import suppress
from typing import Any, ContextManager, List, NamedTuple, NoReturn, Optional, Set, Tuple

from asttokens import ASTText

from compat_shims._engine.review.documents import Document
from compat_shims._engine.review.magics import MARGIN


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Unplaceable(Exception):
    """There is no safe place for an edit, as inside an f-string, whose parts old Pythons do not locate."""


class TextDraft:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.code = document.code
        self.edits: List[Edit] = []
        self._taken: Set[Edit] = set()
        self._spans: List[Tuple[int, int]] = []
        self._line_starts: List[int] = []
        self._positions: Optional[ASTText] = None
        line_end = re.search(r"\r\n|\r|\n", "".join(document.cells.values()))
        self.newline = line_end.group() if line_end else "\n"

    def attempt(self) -> ContextManager[None]:
        """A rewrite that cannot be placed is left for a person."""
        return suppress(Unplaceable)

    def give_up(self) -> NoReturn:
        raise Unplaceable

    def span(self, node: Any) -> Tuple[int, int]:
        if self._positions is None:
            self._positions = ASTText(self.document.python, tree=self.document.facts.tree)  # type: ignore[arg-type]
        start, end = self._positions.get_text_range(node, padded=False)
        if start == end:
            raise Unplaceable
        # The range of a definition begins with its first decorator, but after the sign.
        if getattr(node, "decorator_list", None):
            start = self.code.rindex("@", 0, start + 1)
        return start, end

    def text(self, node: Any) -> str:
        return self.code[slice(*self.span(node))]

    def apply(self, *edits: Edit) -> None:
        """Take all of these edits or none. Those that would overlap earlier ones wait for the next pass."""
        new = [edit for edit in edits if edit not in self._taken]
        spans = sorted(set(new))
        if any(map(self._overlaps, new)) or any(one.end > other.start for one, other in zip(spans, spans[1:])):
            return
        self.edits.extend(new)
        self._taken.update(new)
        for edit in new:
            insort(self._spans, (edit.start, edit.end))

    def line_at(self, offset: int) -> int:
        if not self._line_starts:
            self._line_starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", self.code))]
        return bisect_right(self._line_starts, offset)

    def edit(self, start: int, end: int, text: str) -> Edit:
        return Edit(start, end, text)

    def replacing(self, node: Any, text: str) -> Edit:
        return Edit(*self.span(node), text)

    def keyword_span(self, call: ast.Call, keyword: ast.keyword) -> Tuple[int, int]:
        """Where a keyword's name is."""
        pattern = re.compile(rf"\b{keyword.arg}(?=\s*=(?:[\s(\\]|#.*)*$)")
        match = pattern.search(self.code, self.span(call.func)[1], self.span(keyword.value)[0])
        if match is None:
            raise Unplaceable
        return match.span()

    def own_line_indent(self, statement: ast.stmt) -> Optional[str]:
        """A statement's indentation, with its prompt in a pasted cell, or None if it does not start its line."""
        start = self.span(statement)[0]
        indent = self.code[self._line_start(start) : start]
        return indent if MARGIN.fullmatch(indent) else None

    def line_before(self, statement: ast.stmt, text: str) -> Edit:
        indent, start = self.own_line_indent(statement), self.span(statement)[0]
        if indent is None:
            raise Unplaceable
        return Edit(start, start, text + self.newline + indent)

    def line_after(self, statement: ast.stmt, text: str) -> Edit:
        indent, end = self.own_line_indent(statement), self.span(statement)[1]
        rest = re.compile(r"[ \t]*(#[^\r\n]*)?(?=[\r\n]|$)").match(self.code, end)
        if indent is None or rest is None:
            return Edit(end, end, "; " + text)
        return Edit(rest.end(), rest.end(), self.newline + indent + text)

    def finished(self) -> Document:
        cells, offset = [], 0
        edits = deque(sorted(self.edits, key=lambda edit: (edit.start, edit.end)))
        for cell in self.document.cells.values():
            pieces, copied, end = [], offset, offset + len(cell)
            while edits and edits[0].start <= end:
                edit = edits.popleft()
                pieces += [self.code[copied : edit.start], edit.text]
                copied = edit.end
            cells.append("".join(pieces) + self.code[copied:end])
            offset = end + 1
        return self.document.with_cells(cells)

    def _line_start(self, offset: int) -> int:
        line = self.line_at(offset)
        return self._line_starts[line - 1]

    def _overlaps(self, edit: Edit) -> bool:
        """The spans are sorted and apart, so of those that start before the edit ends, the last reaches furthest."""
        count = bisect_left(self._spans, (edit.end, 0))
        return count > 0 and self._spans[count - 1][1] > edit.start
