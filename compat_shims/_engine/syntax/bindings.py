"""What the names in one scope of a file stand for, as far as its imports tell."""

import ast
from functools import lru_cache
from typing import Any, Callable, Dict, FrozenSet, Iterator, List, Optional, Tuple, Type

Meanings = FrozenSet[Optional[str]]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = frozenset([*FUNCTIONS, ast.ClassDef])
_LEAVES = frozenset(["Name", "Constant", "Str", "Num", "NameConstant"])
# Most nodes are of these kinds.
_COMMONEST: Dict[type, Callable[[Any], List[ast.AST]]] = {
    **dict.fromkeys([ast.Name, ast.Constant], lambda node: []),
    **dict.fromkeys([ast.Attribute, ast.Expr, ast.keyword], lambda node: [node.value]),
    **dict.fromkeys([ast.List, ast.Tuple], lambda node: list(node.elts)),
    ast.Assign: lambda node: [*node.targets, node.value],
    ast.BinOp: lambda node: [node.left, node.right],
    ast.Call: lambda node: [node.func, *node.args, *node.keywords],
}


def child_nodes(node: ast.AST) -> List[ast.AST]:
    """`ast.iter_child_nodes` without operators and contexts, since reading files is most of our time."""
    shortcut = _COMMONEST.get(type(node))
    if shortcut is not None:
        return shortcut(node)
    children: List[ast.AST] = []
    for field in _fields_of(type(node)):  # type: ignore[arg-type]
        value = getattr(node, field, None)
        if type(value) is list:
            children += [each for each in value if isinstance(each, ast.AST)]
        elif isinstance(value, ast.AST):
            children.append(value)
    return children


def walk(top: ast.AST) -> Iterator[ast.AST]:
    """`ast.walk` in the same way."""
    nodes = [top]
    for node in nodes:
        yield node
        nodes += child_nodes(node)


@lru_cache(maxsize=1)
def all_nodes(tree: ast.AST) -> List[ast.AST]:
    """Several readers ask for one file in turn."""
    return list(walk(tree))


@lru_cache(maxsize=None)
def _fields_of(kind: Type[ast.AST]) -> Tuple[str, ...]:
    fields = () if kind.__name__ in _LEAVES else kind._fields
    return tuple(field for field in fields if field not in ("ctx", "op", "ops", "attr", "type_comment"))


def chain(node: ast.AST) -> Optional[Tuple[str, str]]:
    """`a.b.c` as `("a", ".b.c")`."""
    rest = ""
    while isinstance(node, ast.Attribute):
        rest = "." + node.attr + rest
        node = node.value
    return (node.id, rest) if isinstance(node, ast.Name) else None


def positional_names(parameters: ast.arguments) -> List[str]:
    return [each.arg for each in (*getattr(parameters, "posonlyargs", ()), *parameters.args)]


def source_of(node: ast.ImportFrom) -> str:
    return "." * node.level + (node.module or "")


def joined(module: str, name: str) -> str:
    """A name in a module, which may be relative and nothing but dots."""
    return module + name if module.endswith(".") else f"{module}.{name}"


class Scope:
    def __init__(self, node: ast.AST, parent: Optional["Scope"] = None) -> None:
        self.parent = parent
        self.node = node
        # None stands for a value that is not an imported name. A relative import keeps its leading dots.
        self.bound: Dict[str, Meanings] = {}
        self.definitions: Dict[str, List[ast.AST]] = {}
        self.star_imports: List[str] = []
        # The nodes that may bind a name here, in source order, until `settle` has read them.
        self.binders: List[ast.AST] = []

    def lookup(self, name: str) -> Optional[Meanings]:
        """Everything that a name is bound to, or None if it is bound nowhere."""
        scope = self.owner_of(name)
        return scope.bound[name] if scope else None

    def owner_of(self, name: str) -> Optional["Scope"]:
        scope: Optional[Scope] = self
        while scope is not None and name not in scope.bound:
            scope = scope.parent
        return scope

    def nodes(self) -> Iterator[ast.AST]:
        """In source order, without the insides of the scopes within this one."""
        pending = child_nodes(self.node)[::-1]
        while pending:
            node = pending.pop()
            yield node
            if type(node) not in _SCOPES:
                pending += child_nodes(node)[::-1]

    def settle(self) -> None:
        """Bind the names. The parent must be settled already."""
        self.star_imports = list(self.parent.star_imports) if self.parent else []
        aliased = set()
        for node in self.binders:
            if isinstance(node, ast.Name):
                if node not in aliased:
                    self._bind(node.id, None)
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    root = alias.name.partition(".")[0]
                    self._bind(alias.asname or root, alias.name if alias.asname else root)
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    if alias.name != "*":
                        self._bind(alias.asname or alias.name, joined(source_of(node), alias.name))
                    else:
                        self.star_imports.append(source_of(node))
            elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                root, rest = chain(node.value) or ("", "")
                meanings = [meaning for meaning in self.lookup(root) or () if meaning]
                for meaning in meanings:
                    self._bind(node.targets[0].id, meaning + rest)
                    aliased.add(node.targets[0])
            elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
                self._bind(node.name, None)
                self.definitions.setdefault(node.name, []).append(node)
            elif isinstance(node, ast.arg):
                self._bind(node.arg, None)

    def _bind(self, name: str, meaning: Optional[str]) -> None:
        self.bound[name] = _together(self.bound.get(name, frozenset()), meaning)


@lru_cache(maxsize=1024)
def _together(meanings: Meanings, meaning: Optional[str]) -> Meanings:
    """Most names in most files mean the same few things, and so share one set."""
    return meanings | {meaning}
