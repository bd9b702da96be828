"""The edits that rewrites are made of: those to a text, and those to a call."""

import ast
import re
from typing import List, Sequence

from compat_shims._engine.review.text_edits import Edit, TextDraft, Unplaceable

__all__ = ["Draft", "Edit", "Unplaceable"]


class Draft(TextDraft):
    def attribute_renamed(self, node: ast.Attribute, name: str) -> Edit:
        end = self.span(node)[1]
        return Edit(end - len(node.attr), end, name)

    def named(self, call: ast.Call, first: int, names: Sequence[str]) -> List[Edit]:
        """The positional arguments from `first` on, given by keyword."""
        if len(call.args) > first + len(names):
            self.give_up()
        starts = [self._start(call, argument) for argument in call.args[first:]]
        return [Edit(start, start, name + "=") for start, name in zip(starts, names)]

    def without(self, call: ast.Call, keyword: ast.keyword) -> Edit:
        start, end = self.keyword_span(call, keyword)[0], self.span(keyword.value)[1]
        comma = re.compile(r",\s*$").search(self.code, self.span(call)[0], start)
        if comma is None or "(" in self.code[start : self.span(keyword.value)[0]]:
            self.give_up()
        return Edit(comma.start(), end, "")

    def appended(self, call: ast.Call, text: str) -> Edit:
        inside = self.text(call)[:-1].rstrip()
        if "#" in inside.splitlines()[-1] or any(isinstance(each, ast.GeneratorExp) for each in call.args):
            self.give_up()
        end = self.span(call)[0] + len(inside)
        return Edit(end, end, {"(": "", ",": " "}.get(inside[-1], ", ") + text)

    def _start(self, call: ast.Call, argument: ast.expr) -> int:
        """An argument's node may begin inside brackets of its own."""
        index = call.args.index(argument)
        gap_start = self.span(call.args[index - 1] if index else call.func)[1]
        separator = re.compile(r"[\s)]*[,(]\s*").match(self.code, gap_start, self.span(argument)[0])
        if separator is None or self.code[separator.end()] == "#":
            self.give_up()
        return separator.end()
