"""Keras 3 runs in no session. Making one still applies its GPU options to the process, so that part stays."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    if not subject.runs("keras", ">=3") or any(code.mentions("get_session") for code in subject.program()):
        return
    uses = [each.use for each in subject.traced if each.use.name.endswith(".set_session") and each.is_patched()]
    imports = [use.node for use in uses if isinstance(use.node, ast.ImportFrom)]
    calls = [use.call for use in uses if not isinstance(use.node, ast.ImportFrom)]
    if not calls or not all(call and _makes_session(call) and subject.statement_of(call) for call in calls):
        return
    if all(len(each.names) == 1 and each in subject.facts.tree.body for each in imports):  # type: ignore[attr-defined]
        with draft.attempt():
            unwrapped = [draft.replacing(call, draft.text(call.args[0])) for call in calls if call]
            yield unwrapped + [_removed(draft, each) for each in imports]


def _makes_session(call: ast.Call) -> bool:
    made = call.args[0] if len(call.args) == 1 and not call.keywords else None
    is_session = isinstance(made, ast.Call) and getattr(made.func, "attr", "") == "Session"
    return is_session and not made.args and [each.arg for each in made.keywords] == ["config"]  # type: ignore[union-attr]


def _removed(draft: Draft, statement: ast.stmt) -> Edit:
    start, end = draft.span(statement)
    if draft.own_line_indent(statement) != "" or not draft.code.startswith(draft.newline, end):
        draft.give_up()
    return draft.edit(start, end + len(draft.newline), "")
