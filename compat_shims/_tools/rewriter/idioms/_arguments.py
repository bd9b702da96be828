"""Edits to a call's arguments."""

import ast
import re
from typing import List, Sequence

from compat_shims._tools.rewriter.drafts import Draft, Edit


def is_spelled_out(call: ast.Call) -> bool:
    """Whether every argument can be seen: no `*args` and no `**kwargs`."""
    return not any(isinstance(each, ast.Starred) for each in call.args) and all(each.arg for each in call.keywords)


def attribute_renamed(draft: Draft, node: ast.Attribute, name: str) -> Edit:
    end = draft.span(node)[1]
    return Edit(end - len(node.attr), end, name)


def named(draft: Draft, call: ast.Call, first: int, names: Sequence[str]) -> List[Edit]:
    """The positional arguments from `first` on, given by keyword."""
    if len(call.args) > first + len(names):
        draft.give_up()
    starts = [_start(draft, call, argument) for argument in call.args[first:]]
    return [Edit(start, start, name + "=") for start, name in zip(starts, names)]


def without(draft: Draft, call: ast.Call, keyword: ast.keyword) -> Edit:
    start, end = draft.keyword_span(call, keyword)[0], draft.span(keyword.value)[1]
    comma = re.compile(r",\s*$").search(draft.code, draft.span(call)[0], start)
    if comma is None or "(" in draft.code[start : draft.span(keyword.value)[0]]:
        draft.give_up()
    return Edit(comma.start(), end, "")


def appended(draft: Draft, call: ast.Call, text: str) -> Edit:
    inside = draft.text(call)[:-1].rstrip()
    if "#" in inside.splitlines()[-1] or any(isinstance(each, ast.GeneratorExp) for each in call.args):
        draft.give_up()
    end = draft.span(call)[0] + len(inside)
    return Edit(end, end, {"(": "", ",": " "}.get(inside[-1], ", ") + text)


def _start(draft: Draft, call: ast.Call, argument: ast.expr) -> int:
    """An argument's node may begin inside brackets of its own."""
    index = call.args.index(argument)
    gap_start = draft.span(call.args[index - 1] if index else call.func)[1]
    separator = re.compile(r"[\s)]*[,(]\s*").match(draft.code, gap_start, draft.span(argument)[0])
    if separator is None or draft.code[separator.end()] == "#":
        draft.give_up()
    return separator.end()
