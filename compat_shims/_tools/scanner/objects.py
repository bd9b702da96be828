"""The class of an object, where a file's assignments leave no doubt of it."""

import ast
from typing import Any, Dict, List, Optional, Set, Tuple

from compat_shims._runtime.bindings import chain
from compat_shims._tools.scanner import tracing


class Objects:
    def __init__(self, nodes: List[ast.AST], named: Dict[ast.AST, Any]) -> None:
        """`nodes` has each parent before its children, and `named` has what each library name leads to."""
        self.named = named
        self._made_by: Dict[Tuple[str, str], Set[Any]] = {}
        values: Dict[ast.AST, ast.expr] = {}
        for node in nodes:
            if isinstance(node, ast.Assign):
                values.update(dict.fromkeys(node.targets, node.value))
            elif isinstance(node, ast.arg):
                self._made_by.setdefault((node.arg, ""), set()).add(None)
            elif isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
                value = values.get(node)
                maker = self.named.get(value.func) if isinstance(value, ast.Call) else None
                self._made_by.setdefault(chain(node) or ("", ""), set()).add(maker if isinstance(maker, type) else None)

    def classes(self, node: ast.AST) -> Set[Any]:
        """What may have made the object. Anything but a class stands for an unknown maker."""
        if isinstance(node, ast.Call):
            return {self.named.get(node.func)}
        return self._made_by.get(chain(node) or ("", "?"), {None})

    def is_instance(self, node: ast.AST, class_name: str) -> bool:
        return all(is_subclass(maker, class_name) for maker in self.classes(node))


def is_subclass(value: Any, class_name: str) -> bool:
    base = value_of(class_name)
    return isinstance(value, type) and isinstance(base, type) and issubclass(value, base)


def value_of(name: str) -> Any:
    return tracing.trace(name)[-1].value


def argument(call: ast.Call, position: int, name: str) -> Optional[ast.expr]:
    keywords = (each.value for each in call.keywords if each.arg == name)
    return call.args[position] if position < len(call.args) else next(keywords, None)
