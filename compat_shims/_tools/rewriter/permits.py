"""The statements that `fix` may edit: those on which `check` reports something."""

import ast
from bisect import bisect_left
from typing import Dict, Iterable, List, Set

from compat_shims._engine.dating import evidence
from compat_shims._engine.dating.outline import last_line
from compat_shims._engine.model.advice import NOTE
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.magics import LINES
from compat_shims._engine.review.subjects import Subject
from compat_shims._engine.syntax.facts import text_in
from compat_shims._engine.syntax.guards import last_name
from compat_shims._tools.scanner import scan


def reported_lines(subject: Subject) -> Set[int]:
    found = (each for each in scan.examine(subject) if each.category != NOTE)
    return (
        {subject.document.joined_line(each.cell, each.line) for each in found} - _leftovers(subject) - _echoed(subject)
    )


def _echoed(subject: Subject) -> Set[int]:
    """Lines with `f"{lib.name(x)=}"`, whose output would change with their text."""
    lines: Set[int] = set()
    for node in subject.nodes if 'f"' in subject.code.text or "f'" in subject.code.text else ():
        for label, field in zip(node.values, node.values[1:]) if isinstance(node, ast.JoinedStr) else ():
            text = text_in(label).rstrip()
            if text.endswith("=") and any(f".{last_name(each)}" in text for each in ast.walk(field) if last_name(each)):
                lines.update(range(field.lineno, last_line(field) + 1))
    return lines


def _leftovers(subject: Subject) -> Set[int]:
    """Old lines that never run, in a file that is not old. Rewritten, they would hide their age from a later caller."""
    lines = set()
    for library in subject.libraries:
        if library.is_dated and not subject.era(library).is_established():
            signs = evidence.signs_in(subject.code, library, subject.programs.workspace.origins).values()
            lines |= {sign.bound.line for each in signs for sign in each if sign.bound.is_upper}
    programs = subject.programs.holding(subject.code)
    return {line for line in lines if not any(each.chance_of(subject.code, line) for each in programs)}


def whole_statements(tree: ast.AST, lines: Set[int]) -> Set[int]:
    """Every line of the statements that hold these. Of a compound statement, only its head counts."""
    first_lines: Dict[int, int] = {}
    for node in ast.walk(tree) if lines else ():
        if isinstance(node, ast.stmt):
            first_lines.update(dict.fromkeys(range(node.lineno, last_line(node) + 1), node.lineno))
    wanted = {first_lines.get(line) for line in lines}
    return {line for line, first in first_lines.items() if first in wanted}


def touches(draft: Draft, edits: Iterable[Edit], lines: Set[int]) -> bool:
    return any(draft.line_at(edit.start) in lines for edit in edits)


def after_edits(draft: Draft, lines: Set[int]) -> Set[int]:
    """Where the lines are once a draft is finished."""
    ends: List[int] = []
    shifts = [0]
    for edit in sorted(draft.edits):
        ends.append(
            draft.line_at(edit.end) - (edit.start == edit.end and edit.text.rstrip(" \t").endswith(("\n", "\r")))
        )
        shifts.append(shifts[-1] + _breaks(edit.text) - _breaks(draft.code[edit.start : edit.end]))
    return {line + shifts[bisect_left(ends, line)] for line in lines}


def _breaks(text: str) -> int:
    return len(LINES.findall(text + ".")) - 1
