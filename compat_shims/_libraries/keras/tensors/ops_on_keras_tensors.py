"""Keras 3 no longer turns a TensorFlow op on a symbolic tensor into a layer."""

import ast
from typing import Iterator, Set

from compat_shims.checking import Finding, Subject
from compat_shims.toolkit import SHIM, Scope, shortened

_FIX = "use keras.ops, or put the op in a layer"


def find(subject: Subject) -> Iterator[Finding]:
    make_input = subject.objects.value_of("keras.Input")
    inputs = {each.use.call: each.use.scope for each in subject.traced if each.use.call and each.value is make_input}
    ops = {each.use.call: each.use for each in subject.traced if each.use.call and _is_op(each.use.name)}
    for scope in set(inputs.values()) if ops else ():
        symbolic: Set[str] = set()
        for node in _statements(scope):
            for call in ast.walk(node):
                use = ops.get(call) if isinstance(call, ast.Call) else None
                if use and use.scope is scope and _holds(call, symbolic, set(inputs)):
                    name = shortened(use.name)
                    message = f"{name} is given a symbolic Keras tensor, which Keras 3 rejects."
                    yield subject.finding(call, SHIM, name, message, fix=_FIX)
            if isinstance(node, ast.Assign):
                targets = {each.id for each in node.targets if isinstance(each, ast.Name)}
                is_model = subject.objects.constructs(node.value, "keras.Model")
                symbolic = (
                    symbolic | targets
                    if _holds(node.value, symbolic, set(inputs)) and not is_model
                    else symbolic - targets
                )


def _is_op(name: str) -> bool:
    return name.startswith("tensorflow.") and "keras" not in name and not name.startswith("tensorflow.data")


def _statements(scope: Scope) -> Iterator[ast.stmt]:
    return (node for node in scope.nodes() if isinstance(node, (ast.Assign, ast.Expr, ast.Return, ast.AugAssign)))


def _holds(node: ast.AST, symbolic: Set[str], inputs: Set[ast.Call]) -> bool:
    """Whether an expression carries a symbolic tensor. Its shape, or a function that mentions one, does not."""
    if isinstance(node, ast.Name):
        return node.id in symbolic
    if isinstance(node, (ast.Attribute, ast.Lambda)):
        return False
    return node in inputs or any(_holds(child, symbolic, inputs) for child in ast.iter_child_nodes(node))
