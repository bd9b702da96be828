"""One pass over a syntax tree, collecting what eras, probe detection and the tools need to know about a file."""

import ast
import builtins
import sys
from typing import Any, Dict, FrozenSet, Iterable, List, NamedTuple, Optional, Set, Tuple

from compat_shims._runtime import guards
from compat_shims._runtime.bindings import Scope, chain, child_nodes

NOT_LITERAL: Any = object()
_PROBING = guards.ATTRIBUTE_ERRORS | guards.IMPORT_ERRORS | {guards.ANY_ERROR}
_NOT_IMPORTED = {None}
# An import statement has no root to look up.
_AS_WRITTEN: Set[Optional[str]] = {""}


class Use(NamedTuple):
    """One mention of an imported name. `conditional` means under a version check or probe, or bound two ways."""

    name: str
    node: Any
    call: Optional[ast.Call]
    conditional: bool
    scope: Scope


class Facts:
    """`attributes`, `calls` and `keys` leave out whatever is conditional."""

    def __init__(self, tree: ast.AST, outer: Optional[Scope] = None) -> None:
        self.tree = tree
        self.scope = Scope(tree, outer)
        # The dotted names that earlier cells of a notebook have imported.
        self.inherited = {name for bound in outer.bound.values() for name in bound if name} if outer else set()
        self.uses: List[Use] = []
        self.attributes: Dict[str, List[ast.Attribute]] = {}
        self.calls: List[ast.Call] = []
        self.keys: Dict[str, int] = {}
        # Methods and attributes that the file defines itself.
        self.defined: Set[str] = set()
        # Imported names that the file assigns to, as in `tf.gfile = tf.io.gfile`.
        self.assigned: Set[str] = set()
        self.unbound: Set[str] = set()
        self.has_relative_star = False
        # Pairs of relative level and dotted name, for each module that it may import.
        self.imports: List[Tuple[int, str]] = []
        self.survived_at: Dict[int, FrozenSet[str]] = {}
        _Reader(self).read()


def literal(node: Optional[ast.AST]) -> Any:
    try:
        return ast.literal_eval(node)  # type: ignore[arg-type]
    except (ValueError, TypeError):
        return NOT_LITERAL


def keyword(call: ast.Call, name: str) -> Optional[ast.expr]:
    return next((each.value for each in call.keywords if each.arg == name), None)


class _Reader:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.scope = facts.scope
        self.survived: FrozenSet[str] = frozenset()
        self.conditional = False
        self.version_flags: Set[str] = set()
        self.scopes = [facts.scope]
        # A name can be bound further down than it is used, so these wait for the end of the pass.
        self.mentions: List[Tuple[str, str, Any, Optional[ast.Call], bool, Scope]] = []
        self.stores: List[Tuple[str, str, Scope]] = []

    def read(self) -> None:
        self.visit(self.facts.tree)
        for scope in self.scopes:
            scope.settle()
        for root, rest, scope in self.stores:
            self.facts.assigned.update(name + rest for name in scope.lookup(root) or () if name)
        for root, rest, node, call, conditional, scope in self.mentions:
            meanings = scope.lookup(root) if root else _AS_WRITTEN
            if meanings is None:
                if hasattr(builtins, root):
                    continue
                self.facts.unbound.add(root)
                names = [f"{star}.{root}{rest}" for star in scope.star_imports]
            elif meanings == _NOT_IMPORTED:
                continue
            else:
                names = sorted(name + rest for name in meanings if name is not None)
                conditional = conditional or len(meanings) > 1
            self.facts.uses += [Use(name, node, call, conditional, scope) for name in names]

    def visit(self, node: ast.AST) -> None:
        if self.survived and hasattr(node, "lineno"):
            self.facts.survived_at[node.lineno] = self.survived
        _HANDLERS.get(type(node), _Reader.children)(self, node)

    def children(self, node: ast.AST) -> None:
        conditional = self.conditional
        for child in child_nodes(node):
            self.visit(child)
        self.conditional = conditional

    def block(
        self, nodes: Iterable[ast.AST], conditional: bool = False, survived: FrozenSet[str] = frozenset()
    ) -> None:
        before = self.conditional, self.survived
        self.conditional = self.conditional or conditional or bool(survived & _PROBING)
        self.survived = self.survived | survived
        for node in nodes:
            self.visit(node)
        self.conditional, self.survived = before

    def on_FunctionDef(self, node: Any) -> None:
        before = self.scope, self.survived
        self.facts.defined.add(getattr(node, "name", ""))
        self.scope.binders.append(node)
        self.scope = Scope(node, self.scope)
        self.scopes.append(self.scope)
        if not isinstance(node, ast.ClassDef):
            # A function runs later, when the `try` around its definition is over.
            self.survived = frozenset()
        self.children(node)
        self.scope, self.survived = before

    on_AsyncFunctionDef = on_Lambda = on_ClassDef = on_FunctionDef

    def on_arg(self, node: ast.arg) -> None:
        self.scope.binders.append(node)
        if node.annotation:
            self.visit(node.annotation)

    def on_Constant(self, node: ast.AST) -> None:
        """Has no children."""

    def on_Try(self, node: ast.Try) -> None:
        survived = guards.survived_by_try(node)
        probing = bool(survived & _PROBING)
        if probing:
            stored = [each for each in ast.walk(node) if isinstance(each, ast.Assign)]
            flags = [each.targets[0] for each in stored if isinstance(literal(each.value), bool)]
            self.version_flags.update(map(guards.last_name, flags))
        self.block(node.body, survived=survived)
        self.block([*node.handlers, *node.orelse], conditional=probing)
        self.block(node.finalbody)

    def on_With(self, node: ast.With) -> None:
        self.block(node.items)
        self.block(node.body, survived=guards.survived_by_with(node))

    def on_If(self, node: Any) -> None:
        checked = guards.checks_version(node.test, self.version_flags)
        self.block(child_nodes(node), conditional=checked)
        if checked and isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return):
            # The rest of the block is the other branch.
            self.conditional = True

    on_IfExp = on_If

    def on_BoolOp(self, node: ast.BoolOp) -> None:
        self.block(node.values, conditional=guards.checks_version(node.values[0], self.version_flags))

    def on_Assign(self, node: ast.Assign) -> None:
        self.scope.binders.append(node)
        asked = node.value.func if isinstance(node.value, ast.Call) else node.value
        is_answer = guards.last_name(asked) in ("hasattr", "int", "startswith", "parse", "Version", "LooseVersion")
        if is_answer or not isinstance(node.value, ast.Call):
            if guards.checks_version(node.value, self.version_flags):
                self.version_flags.update(filter(None, map(guards.last_name, node.targets)))
        self.children(node)

    def on_Import(self, node: ast.Import) -> None:
        self.scope.binders.append(node)
        for alias in node.names:
            self.facts.imports.append((0, alias.name))
            self.mentions.append(("", alias.name, node, None, self.conditional, self.scope))

    def on_ImportFrom(self, node: ast.ImportFrom) -> None:
        self.scope.binders.append(node)
        for alias in node.names:
            name = ".".join(part for part in (node.module, alias.name) if part and part != "*")
            self.facts.imports.append((node.level, name))
            self.facts.has_relative_star |= bool(node.level) and alias.name == "*"
            if not node.level:
                self.mentions.append(("", name, node, None, self.conditional, self.scope))

    def on_Call(self, node: ast.Call) -> None:
        if not self.conditional:
            self.facts.calls.append(node)
        if type(node.func) is ast.Attribute:
            self.on_Attribute(node.func, node)
        elif type(node.func) is ast.Name:
            self.on_Name(node.func, node)
        else:
            self.visit(node.func)
        for argument in node.args:
            self.visit(argument)
        for each in node.keywords:
            self.visit(each.value)

    def on_Subscript(self, node: Any) -> None:
        index = node.slice if sys.version_info >= (3, 9) else getattr(node.slice, "value", None)
        key = literal(index) if type(index).__name__ in ("Constant", "Str") else None
        if isinstance(key, str) and not self.conditional and isinstance(node.ctx, ast.Load):
            self.facts.keys.setdefault(key, node.lineno)
        self.children(node)

    def on_Name(self, node: ast.Name, call: Optional[ast.Call] = None) -> None:
        if type(node.ctx) is ast.Load:
            self.mentions.append((node.id, "", node, call, self.conditional, self.scope))
        elif type(node.ctx) is ast.Store:
            self.scope.binders.append(node)

    def on_Attribute(self, node: ast.Attribute, call: Optional[ast.Call] = None) -> None:
        if type(node.ctx) is not ast.Load:
            self.facts.defined.add(node.attr)
            root, rest = chain(node) or ("", "")
            self.stores.append((root, rest, self.scope))
            self.visit(node.value)
            return
        base: Any = node
        rest = ""
        while type(base) is ast.Attribute:
            if not self.conditional:
                self.facts.attributes.setdefault(base.attr, []).append(base)
            base, rest = base.value, "." + base.attr + rest
        if type(base) is ast.Name:
            self.mentions.append((base.id, rest, node, call, self.conditional, self.scope))
        else:
            self.visit(base)


_HANDLERS = {getattr(ast, name[3:]): method for name, method in vars(_Reader).items() if name.startswith("on_")}
