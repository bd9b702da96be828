"""The edits that rewrites are made of: those to a text, and those to a call."""

import ast
import re
from typing import Any, List, Sequence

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
        if "(" in self.code[start : self.span(keyword.value)[0]]:
            self.give_up()
        before = re.compile(r",\s*$").search(self.code, self.span(call)[0], start)
        if before is not None:
            return Edit(before.start(), end, "")
        after = re.compile(r"\s*,\s*").match(self.code, end)
        return Edit(start, after.end() if after else end, "")

    def appended(self, call: ast.Call, text: str) -> Edit:
        inside = self.text(call)[:-1].rstrip()
        if "#" in inside.splitlines()[-1] or any(isinstance(each, ast.GeneratorExp) for each in call.args):
            self.give_up()
        end = self.span(call)[0] + len(inside)
        return Edit(end, end, {"(": "", ",": " "}.get(inside[-1], ", ") + text)

    def keyword_renamed(self, call: ast.Call, keyword: ast.keyword, name: str) -> Edit:
        return Edit(*self.keyword_span(call, keyword), name)

    def wrapped(self, node: Any, function: str, more: str = "") -> List[Edit]:
        """The expression as the first argument of a call, before any `more`."""
        return self.between(node, function + "(", f", {more})" if more else ")")

    def between(self, node: Any, before: str, after: str) -> List[Edit]:
        start, end = self.span(node)
        return [Edit(start, start, before), Edit(end, end, after)]

    def method_as_function(self, call: ast.Call, function: str) -> List[Edit]:
        """`owner.method(x)` as `function(owner, x)`."""
        start, end = self.span(call)[0], self.span(call.func)[1]
        owner, dot, _ = self.code[start:end].rpartition(".")
        if not dot or self.code[end] != "(" or any(isinstance(each, ast.GeneratorExp) for each in call.args):
            self.give_up()
        separator = ", " if call.args or call.keywords else ""
        return [Edit(start, start, function + "("), Edit(start + len(owner), end + 1, separator)]

    def removed(self, statement: ast.stmt) -> Edit:
        """A statement that shares its line, or may be alone in its block, leaves a `pass`."""
        start, end = self.span(statement)
        if self.own_line_indent(statement) == "" and self.code.startswith(self.newline, end):
            following = self.line_at(end) + 1
            if self.document.place(following)[0] == self.document.place(following - 1)[0]:
                return Edit(start, end + len(self.newline), "")
        return Edit(start, end, "pass")

    def _start(self, call: ast.Call, argument: ast.expr) -> int:
        """An argument's node may begin inside brackets of its own."""
        index = call.args.index(argument)
        gap_start = self.span(call.args[index - 1] if index else call.func)[1]
        separator = re.compile(r"[\s)]*[,(]\s*").match(self.code, gap_start, self.span(argument)[0])
        if separator is None or self.code[separator.end()] == "#":
            self.give_up()
        return separator.end()
