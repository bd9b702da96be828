"""What the names in one scope of a file stand for, as far as its imports tell."""

import ast
from typing import Dict, Iterator, List, Optional, Set, Tuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def chain(node: ast.AST) -> Optional[Tuple[str, str]]:
    """`a.b.c` as `("a", ".b.c")`."""
    rest = ""
    while isinstance(node, ast.Attribute):
        rest = "." + node.attr + rest
        node = node.value
    return (node.id, rest) if isinstance(node, ast.Name) else None


class Scope:
    def __init__(self, node: ast.AST, parent: Optional["Scope"] = None) -> None:
        self.parent = parent
        self._node = node
        # None stands for a value that is not an imported name.
        self.bound: Dict[str, Set[Optional[str]]] = {}
        self.star_imports: List[str] = list(parent.star_imports) if parent else []
        self._collect(node)

    def lookup(self, name: str) -> Optional[Set[Optional[str]]]:
        """Everything that a name is bound to, or None if it is bound nowhere."""
        if name in self.bound:
            return self.bound[name]
        return self.parent.lookup(name) if self.parent else None

    def nodes(self) -> Iterator[ast.AST]:
        return _own_nodes(self._node)

    def _collect(self, scope: ast.AST) -> None:
        aliased = set()
        for node in _own_nodes(scope):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    root = alias.name.partition(".")[0]
                    self._bind(alias.asname or root, alias.name if alias.asname else root)
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    if alias.name != "*":
                        self._bind(alias.asname or alias.name, None if node.level else f"{node.module}.{alias.name}")
                    elif node.module and not node.level:
                        self.star_imports.append(node.module)
            elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                root, rest = chain(node.value) or ("", "")
                meanings = [meaning for meaning in self.lookup(root) or () if meaning]
                for meaning in meanings:
                    self._bind(node.targets[0].id, meaning + rest)
                    aliased.add(node.targets[0])
            elif isinstance(node, ast.Name):
                if not isinstance(node.ctx, (ast.Load, ast.Del)) and node not in aliased:
                    self._bind(node.id, None)
            elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
                self._bind(node.name, None)
            elif isinstance(node, ast.arg):
                self._bind(node.arg, None)

    def _bind(self, name: str, meaning: Optional[str]) -> None:
        self.bound.setdefault(name, set()).add(meaning)


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """A scope's nodes in source order, without the insides of the scopes within it."""
    pending = list(ast.iter_child_nodes(scope))[::-1]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            pending.extend(list(ast.iter_child_nodes(node))[::-1])
