"""Names that have one value wherever a file tests them, so that one of the branches is never taken."""

import ast
from typing import Any, Dict, List, Optional, Set

from compat_shims._engine.syntax.bindings import Scope, positional_names
from compat_shims._engine.syntax.facts import NOT_LITERAL, Facts, literal


class Constants:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._flags = _flags(facts)
        self._calls: Optional[Dict[str, List[Optional[ast.Call]]]] = None
        self._scopes: Dict[ast.AST, Scope] = {}

    def value_of(self, test: ast.expr, function: Any) -> Any:
        """`function` is the one that holds the test, if any does."""
        if not isinstance(test, ast.Name):
            return _constant(test)
        if test.id in self._flags or function is None:
            return self._flags.get(test.id, NOT_LITERAL)
        return self._kept_default(function, test.id)

    def _kept_default(self, function: Any, name: str) -> Any:
        """The default of a parameter, if the file calls the function and never passes it."""
        parts = function.args
        positional = positional_names(parts)
        defaults = dict(zip(positional[::-1], parts.defaults[::-1]))
        defaults.update(zip((each.arg for each in parts.kwonlyargs), parts.kw_defaults))
        value = _constant(defaults.get(name))
        is_plain = self._facts.scope.definitions.get(function.name) == [function] and not function.decorator_list
        self._scopes = self._scopes or {scope.node: scope for scope in self._facts.scopes}
        if value is NOT_LITERAL or not is_plain or _is_assigned(name, self._scopes[function]):
            return NOT_LITERAL
        calls = self._calls_of(function.name)
        return value if calls and not any(_may_pass(call, name, positional) for call in calls) else NOT_LITERAL

    def _calls_of(self, name: str) -> List[Optional[ast.Call]]:
        """None stands for a mention that is no call."""
        if self._calls is None:
            self._calls = {}
            for root, rest, _, call, _, _ in self._facts.mentions:
                self._calls.setdefault(root, []).append(None if rest else call)
        return self._calls.get(name, [])


def _may_pass(call: Optional[ast.Call], name: str, positional: List[str]) -> bool:
    if call is None or any(isinstance(each, ast.Starred) for each in call.args):
        return True
    return name in positional[: len(call.args)] or any(each.arg in (name, None) for each in call.keywords)


def _is_assigned(name: str, scope: Scope) -> bool:
    return any(getattr(binder, "id", None) == name for binder in scope.binders)


def _constant(node: Optional[ast.AST]) -> Any:
    return literal(node) if type(node).__name__ in ("Constant", "NameConstant", "Num") else NOT_LITERAL


def _flags(facts: Facts) -> Dict[str, Any]:
    """Names such as `DEBUG = False` that the file binds once, to a constant."""
    body = facts.tree.body  # type: ignore[attr-defined]
    assigned = ((node.targets[0], _constant(node.value)) for node in body if isinstance(node, ast.Assign))
    flags = {
        target.id: value for target, value in assigned if isinstance(target, ast.Name) and value is not NOT_LITERAL
    }
    seen: Set[str] = set()
    for binder in (binder for scope in facts.scopes for binder in scope.binders) if flags else ():
        name = getattr(binder, "id", None) or getattr(binder, "arg", "")
        if name in seen:
            flags.pop(name, None)
        seen.add(name)
    return flags
