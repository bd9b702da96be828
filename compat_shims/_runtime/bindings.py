"""What the names in one scope of a file stand for, as far as its imports tell."""

import ast
from typing import Dict, Iterator, List, Optional, Set, Tuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = frozenset([*FUNCTIONS, ast.ClassDef])
_BINDERS = frozenset([ast.Import, ast.ImportFrom, ast.Assign, ast.Name, ast.arg, *_SCOPES])
_LEAVES = frozenset(["Name", "Constant", "Str", "Num", "NameConstant"])
_fields: Dict[type, Tuple[str, ...]] = {}


def child_nodes(node: ast.AST) -> List[ast.AST]:
    """`ast.iter_child_nodes` without operators and contexts, since reading files is most of our time."""
    kind = type(node)
    if kind not in _fields:
        fields = () if kind.__name__ in _LEAVES else node._fields
        _fields[kind] = tuple(field for field in fields if field not in ("ctx", "op", "ops", "attr", "type_comment"))
    children: List[ast.AST] = []
    for field in _fields[kind]:
        value = getattr(node, field, None)
        if type(value) is list:
            children += [each for each in value if isinstance(each, ast.AST)]
        elif isinstance(value, ast.AST):
            children.append(value)
    return children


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
            if type(node) not in _BINDERS or (type(node) is ast.Name and type(node.ctx) is not ast.Store):
                continue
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
                if node not in aliased:
                    self._bind(node.id, None)
            elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
                self._bind(node.name, None)
            elif isinstance(node, ast.arg):
                self._bind(node.arg, None)

    def _bind(self, name: str, meaning: Optional[str]) -> None:
        self.bound.setdefault(name, set()).add(meaning)


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """A scope's nodes in source order, without the insides of the scopes within it."""
    pending = child_nodes(scope)[::-1]
    while pending:
        node = pending.pop()
        yield node
        if type(node) not in _SCOPES:
            pending += child_nodes(node)[::-1]
