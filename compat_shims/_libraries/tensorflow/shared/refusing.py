"""Statements whose only effect is to stop the program: an `assert`, or an `if` that raises or exits."""

import ast
from typing import Dict, List, NamedTuple, Optional

from compat_shims.toolkit import Code, kept, last_line, last_name


class Check(NamedTuple):
    """The program goes on if the truth of `test` is `passes_if`."""

    test: ast.expr
    passes_if: bool


class _Checks(Dict[Code, List[Check]]):
    """Those of each file that has been asked about."""


def checks_in(code: Code) -> List[Check]:
    known = kept(_Checks)
    if code not in known:
        nodes = ast.walk(code.facts.tree) if code.facts else ()
        known[code] = [check for check in map(_as_check, nodes) if check]
    return known[code]


def check_at(code: Code, line: int) -> Optional[Check]:
    return next((each for each in checks_in(code) if each.test.lineno <= line <= last_line(each.test)), None)


def _as_check(node: ast.AST) -> Optional[Check]:
    if isinstance(node, ast.Assert):
        return Check(node.test, True)
    if isinstance(node, ast.If) and not node.orelse and _stops(node.body[-1]):
        return Check(node.test, False)
    return None


def _stops(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return last_name(statement.value.func) in ("exit", "quit")
    return isinstance(statement, ast.Raise)
