"""Whether a program shows arithmetic in which an array's type may have depended on a scalar's value."""

import ast
import re
from typing import Set

from compat_shims._libraries.numpy.shared import ages
from compat_shims.toolkit import Code, Program, Rank, eras_known, literal, program_of

_NARROW_INTEGERS = r"\bu?int(8|16)\b|\bimread\b|\bImage\.open\b|\bload_data\b"
_NARROW_FLOATS = r"""(\bnp\.|\bnumpy\.|['"])float(16|32)\b"""
# What gives a 64-bit scalar for Python's numbers, whatever the arrays around it hold.
_GIVING_WIDE_SCALARS = frozenset("sqrt log log2 log10 exp power prod sin cos ceil floor float64 float_ int64".split())


def may_mix_widths(code: Code) -> bool:
    stated = eras_known(code, "numpy")[0].before
    if stated is not None and stated.rank == Rank.STATED:
        return True
    program = program_of(code)
    return _has_risk(program, code) or bool(program.gathered(_has_risk))


def _has_risk(program: Program, code: Code) -> bool:
    has_integers, has_floats = (bool(re.search(each, code.text)) for each in (_NARROW_INTEGERS, _NARROW_FLOATS))
    if not (has_integers or has_floats) or not ages.why_old(code):
        return False
    try:
        nodes = list(ast.walk(code.facts.tree if code.facts else ast.parse(code.text)))
    except SyntaxError:
        return False
    wide: Set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Assign) and _is_wide(node.value, wide):
            wide.update(target.id for target in node.targets if isinstance(target, ast.Name))
    for node in nodes:
        if isinstance(node, ast.BinOp):
            for operand in (node.left, node.right):
                if (has_floats and _is_wide(operand, wide)) or (has_integers and _is_beyond_a_byte(operand, node.op)):
                    return True
    return False


def _is_wide(node: ast.AST, names: Set[str]) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_wide(node.left, names) or _is_wide(node.right, names)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.attr in _GIVING_WIDE_SCALARS and getattr(node.func.value, "id", "") in ("np", "numpy")
    return isinstance(node, ast.Name) and node.id in names


def _is_beyond_a_byte(node: ast.AST, operation: ast.AST) -> bool:
    value = literal(node) if isinstance(node, (ast.Constant, ast.UnaryOp)) else None
    return type(value) is int and not 0 <= value <= 255 and not isinstance(operation, ast.Div)
