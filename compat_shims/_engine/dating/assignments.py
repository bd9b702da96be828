"""Where one file gives values to its names and attributes."""

import ast
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Tuple

from compat_shims._engine.syntax.bindings import Scope
from compat_shims._engine.syntax.facts import Facts


class Assigned(NamedTuple):
    """A value, and the steps into it: a position for unpacking, and None for any item. With no value it is unknown."""

    value: Optional[ast.expr]
    steps: Tuple[Optional[int], ...] = ()


class Assignments:
    """Each scope is read only when it is asked about."""

    def __init__(self, facts: Facts) -> None:
        self.scopes = {scope.node: scope for scope in facts.scopes}
        self.scope_of: Dict[ast.AST, Scope] = {}
        for root, _, node, _, _, scope in facts.mentions:
            while isinstance(node, ast.Attribute):
                node = node.value
            if root:
                self.scope_of[node] = scope
        self.class_of = {
            method: scope.node
            for scope in facts.scopes
            if isinstance(scope.node, ast.ClassDef)
            for methods in scope.definitions.values()
            for method in methods
        }
        self._values: Dict[Scope, Dict[str, List[Assigned]]] = {}

    def to_name(self, scope: Scope, name: str) -> List[Assigned]:
        """`name` may also be `self.attribute`, or `return`."""
        if scope not in self._values:
            values = self._values[scope] = {}
            for target, assigned in _assignments(scope):
                values.setdefault(target, []).append(assigned)
        return self._values[scope].get(name, [])

    def to_member(self, cls: ast.AST, name: str) -> List[Assigned]:
        scope = self.scopes[cls]
        methods = (self.scopes[method] for each in scope.definitions.values() for method in each)
        return self.to_name(scope, name) + [each for inner in methods for each in self.to_name(inner, "self." + name)]


def _assignments(scope: Scope) -> Iterator[Tuple[str, Assigned]]:
    explained: Dict[ast.AST, Assigned] = {}
    node: Any
    for node in scope.nodes():
        kind = type(node).__name__
        if kind == "Assign":
            explained.update(dict.fromkeys(node.targets, Assigned(node.value)))
        elif kind in ("AnnAssign", "NamedExpr", "AugAssign"):
            explained[node.target] = Assigned(node.value)
        elif kind in ("For", "comprehension"):
            explained[node.target] = Assigned(node.iter, (None,))
        elif kind == "withitem" and node.optional_vars:
            explained[node.optional_vars] = Assigned(node.context_expr)
        elif kind == "Return" and node.value:
            yield "return", Assigned(node.value)
        elif kind in ("Yield", "YieldFrom"):
            yield "return", Assigned(None)
        elif kind in ("Tuple", "List") and node in explained:
            value, steps = explained[node]
            explained.update((each, Assigned(value, (*steps, index))) for index, each in enumerate(node.elts))
        elif kind == "Name" and isinstance(node.ctx, ast.Store):
            yield node.id, explained.get(node, Assigned(None))
        elif kind == "Attribute" and isinstance(node.ctx, ast.Store) and getattr(node.value, "id", "") == "self":
            yield "self." + node.attr, explained.get(node, Assigned(None))
