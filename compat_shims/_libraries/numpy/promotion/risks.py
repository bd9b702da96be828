"""Whether a program has a line that visibly combines a narrow array with a scalar which NumPy 2 treats otherwise.

This is asked where the running operators cannot be watched.
"""

import ast
import os
import re
from typing import Dict

from compat_shims._libraries.numpy.shared import ages
from compat_shims.toolkit import Code, Program, last_name, literal, program_of, text_in

_BYTES, _FLOATS, _WIDE = "narrow integers", "narrow floats", "a wide scalar"
_TYPES = {"uint8": _BYTES, "int8": _BYTES, "uint16": _BYTES, "int16": _BYTES, "float32": _FLOATS, "float16": _FLOATS}
_RESULTS = {
    "imread": _BYTES,
    # These give 64 bits for Python's numbers, whatever the arrays around them hold.
    **dict.fromkeys("sqrt log log2 log10 exp power prod sin cos ceil floor float64 float_ int64".split(), _WIDE),
}
_KEEPING_THE_TYPE = ("reshape", "copy", "transpose", "flatten", "ravel")
_NOT_NUMPY = ("tf", "K", "jnp", "jax", "math", "torch")


def line_that_mixes_widths(code: Code) -> str:
    """The first such line of the code's program, as in `train.py:12`, or nothing."""
    program = program_of(code)
    return _risky_line(program, code) or program.first(_risky_line) or ""


def _risky_line(program: Program, code: Code) -> str:
    if not re.search(r"int8|int16|float16|float32|imread", code.text) or not ages.why_old(code):
        return ""
    try:
        nodes = list(ast.walk(code.facts.tree if code.facts else ast.parse(code.text)))
    except SyntaxError:
        return ""
    held: Dict[str, str] = {}
    steps = (node for node in nodes if isinstance(node, (ast.Assign, ast.BinOp)))
    for node in sorted(steps, key=lambda node: (node.lineno, isinstance(node, ast.Assign))):
        if isinstance(node, ast.Assign):
            held.update({each.id: _kind(node.value, held) for each in node.targets if isinstance(each, ast.Name)})
        elif _mixes(node.left, node.right, node.op, held) or _mixes(node.right, node.left, node.op, held):
            return f"{os.path.basename(code.file)}:{node.lineno}"
    return ""


def _mixes(array: ast.AST, scalar: ast.AST, operation: ast.AST, held: Dict[str, str]) -> bool:
    kind = _kind(array, held)
    if kind == _BYTES and not isinstance(operation, ast.Div):
        value = literal(scalar)
        return type(value) is int and not 0 <= value <= 255
    return kind == _FLOATS and _kind(scalar, held) == _WIDE


def _kind(node: ast.AST, held: Dict[str, str]) -> str:
    """What an expression visibly gives, or nothing."""
    if isinstance(node, ast.Name):
        return held.get(node.id, "")
    if isinstance(node, ast.Subscript):
        return _kind(node.value, held)
    if isinstance(node, ast.BinOp):
        kinds = _kind(node.left, held), _kind(node.right, held)
        return next((kind for kind in (_FLOATS, _WIDE) if kind in kinds), "")
    return _result_of(node, held) if isinstance(node, ast.Call) else ""


def _result_of(call: ast.Call, held: Dict[str, str]) -> str:
    name, owner = last_name(call.func), getattr(call.func, "value", None)
    if getattr(owner, "id", "") in _NOT_NUMPY:
        return ""
    if owner is not None and name in _KEEPING_THE_TYPE:
        return _kind(owner, held)
    for argument in (*call.args, *(each.value for each in call.keywords)):
        named = last_name(argument) if isinstance(argument, ast.Attribute) else text_in(argument)
        if named in _TYPES and getattr(getattr(argument, "value", None), "id", "") not in _NOT_NUMPY:
            return _TYPES[named]
    return _RESULTS.get(name, "")
