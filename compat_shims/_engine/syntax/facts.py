"""One pass over a syntax tree, collecting what eras, probe detection and the tools need to know about a file."""

import ast
import builtins
import sys
from typing import Any, Callable, Dict, FrozenSet, Iterable, List, NamedTuple, Optional, Set, Tuple

from compat_shims._engine.syntax import guards
from compat_shims._engine.syntax.bindings import Meanings, Scope, chain, child_nodes, joined, source_of

NOT_LITERAL: Any = object()
_PROBING = guards.ATTRIBUTE_ERRORS | guards.IMPORT_ERRORS | {guards.ANY_ERROR}
_NOTHING: FrozenSet[Any] = frozenset()
_NOT_IMPORTED = {None}
# An import statement has no root to look up.
_AS_WRITTEN: Meanings = frozenset([""])


class Use(NamedTuple):
    """One mention of an imported name. `conditional` means under a version check or probe, or bound two ways."""

    name: str
    node: Any
    call: Optional[ast.Call]
    conditional: bool
    scope: Scope


# A name that is read, as its root and the attributes that follow, before anything is known of what it means.
Mention = Tuple[str, str, Any, Optional[ast.Call], bool, Scope]
Decide = Callable[[ast.expr], Optional[bool]]


class Facts:
    """`attributes` and `calls` leave out whatever is conditional. `decide` may know how a version check turns out."""

    def __init__(self, tree: ast.AST, outer: Optional[Scope] = None, decide: Optional[Decide] = None) -> None:
        self.tree = tree
        self.scope = Scope(tree, outer)
        # The dotted names that earlier cells of a notebook have imported.
        self.inherited = {name for bound in outer.bound.values() for name in bound if name} if outer else set()
        self.scopes = [self.scope]
        self.uses: List[Use] = []
        self.attributes: Dict[str, List[ast.Attribute]] = {}
        self.calls: List[ast.Call] = []
        self.mentions: List[Mention] = []
        # Methods and attributes that the file defines itself.
        self.defined: Set[str] = set()
        # The attributes alone.
        self.stored: Set[str] = set()
        # Imported names that the file assigns to, as in `tf.gfile = tf.io.gfile`.
        self.assigned: Set[str] = set()
        self.unbound: Set[str] = set()
        # Each module that it may import, with the line.
        self.imports: List[Tuple[str, int]] = []
        self.guarded_lines: Set[int] = set()
        # Lines with a lambda or a conditional expression, part of which may never run.
        self.optional_lines: Set[int] = set()
        self.survived_at: Dict[int, FrozenSet[str]] = {}
        _Reader(self, decide).read()
        # A program can have thousands of files, and an empty set takes 200 bytes.
        for name in ("inherited", "stored", "assigned", "unbound", "guarded_lines", "optional_lines"):
            setattr(self, name, getattr(self, name) or _NOTHING)


def literal(node: Optional[ast.AST]) -> Any:
    try:
        return ast.literal_eval(node)  # type: ignore[arg-type]
    except (ValueError, TypeError):
        return NOT_LITERAL


def text_in(node: Optional[ast.AST]) -> str:
    """The value of a string literal, and nothing for any other node."""
    value = vars(node).get("value", vars(node).get("s")) if type(node).__name__ in ("Constant", "Str") else None
    return value if isinstance(value, str) else ""


def keyword(call: ast.Call, name: str) -> Optional[ast.expr]:
    return next((each.value for each in call.keywords if each.arg == name), None)


def passed(call: ast.Call, position: int, name: str) -> Optional[ast.expr]:
    keywords = (each.value for each in call.keywords if each.arg == name)
    return call.args[position] if position < len(call.args) else next(keywords, None)


def is_spelled_out(call: ast.Call) -> bool:
    """Whether every argument can be seen: no `*args` and no `**kwargs`."""
    return not any(isinstance(each, ast.Starred) for each in call.args) and all(each.arg for each in call.keywords)


class _Reader:
    def __init__(self, facts: Facts, decide: Optional[Decide]) -> None:
        self.facts, self.decide = facts, decide
        self.scope = facts.scope
        self.survived: FrozenSet[str] = frozenset()
        self.conditional = False
        self.has_lazy_annotations = sys.version_info >= (3, 14)
        self.version_flags: Set[str] = set()
        self.imported: Set[str] = set(self.scope.parent.bound) if self.scope.parent else set()
        self.scopes = facts.scopes
        # A name can be bound further down than it is used, so these wait for the end of the pass.
        self.mentions = facts.mentions
        self.stores: List[Tuple[str, str, Scope]] = []

    def read(self) -> None:
        self.visit(self.facts.tree)
        for scope in self.scopes:
            scope.settle()
        for root, rest, scope in self.stores:
            self.facts.assigned.update(name + rest for name in scope.lookup(root) or () if name)
        for root, rest, node, call, conditional, scope in self.mentions:
            if conditional:
                self.facts.guarded_lines.add(node.lineno)
            meanings = scope.lookup(root) if root else _AS_WRITTEN
            if meanings is None:
                if hasattr(builtins, root):
                    continue
                self.facts.unbound.add(root)
                names = [joined(star, root + rest) for star in scope.star_imports]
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

    def checks_version(self, test: ast.AST) -> bool:
        return guards.checks_version(test, self.version_flags, self.imported)

    def on_FunctionDef(self, node: Any) -> None:
        parts = node.args
        parameters = [*getattr(parts, "posonlyargs", ()), *parts.args, parts.vararg, *parts.kwonlyargs, parts.kwarg]
        parameters = list(filter(None, parameters))
        self.block(filter(None, [*getattr(node, "decorator_list", ()), *parts.defaults, *parts.kw_defaults]))
        annotations = [getattr(node, "returns", None), *(each.annotation for each in parameters)]
        self.block(filter(None, annotations), conditional=self.has_lazy_annotations)
        # A function runs later, when the `try` around its definition is over.
        survived, self.survived = self.survived, frozenset()
        self.inside(node, parameters)
        self.survived = survived

    on_AsyncFunctionDef = on_FunctionDef

    def on_Lambda(self, node: ast.Lambda) -> None:
        self.facts.optional_lines.add(node.lineno)
        self.on_FunctionDef(node)

    def on_ClassDef(self, node: ast.ClassDef) -> None:
        self.block([*node.decorator_list, *node.bases, *node.keywords])
        self.inside(node, [])

    def inside(self, node: Any, parameters: List[ast.AST]) -> None:
        around = self.scope
        around.binders.append(node)
        self.facts.defined.add(getattr(node, "name", ""))
        # What a class binds cannot be seen from its methods.
        self.scope = Scope(node, around.parent if isinstance(around.node, ast.ClassDef) else around)
        self.scope.binders += parameters
        self.scopes.append(self.scope)
        self.block(node.body if isinstance(node.body, list) else [node.body])
        self.scope = around

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        is_local = not isinstance(self.scope.node, (ast.Module, ast.ClassDef))
        self.block([node.annotation], conditional=is_local or self.has_lazy_annotations)
        self.block(filter(None, [node.target, node.value]))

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
        checked = self.checks_version(node.test)
        outcome = self.decide(node.test) if checked and self.decide and isinstance(node, ast.If) else None
        if outcome is None:
            self.block(child_nodes(node), conditional=checked)
        else:
            self.block([node.test, *node.body], conditional=not outcome)
            self.block(node.orelse, conditional=outcome)
        if checked and outcome is not False and isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return):
            # The rest of the block is the other branch.
            self.conditional = True

    def on_IfExp(self, node: ast.IfExp) -> None:
        self.facts.optional_lines.update((node.body.lineno, node.orelse.lineno))
        self.on_If(node)

    def on_BoolOp(self, node: ast.BoolOp) -> None:
        self.block(node.values, conditional=self.checks_version(node.values[0]))

    def on_Assign(self, node: ast.Assign) -> None:
        self.scope.binders.append(node)
        names = [name for target in node.targets for name in getattr(target, "elts", [target])]
        asked = node.value.func if isinstance(node.value, ast.Call) else node.value
        is_answer = guards.last_name(asked) in ("hasattr", "int", "startswith", "parse", "Version", "LooseVersion")
        if is_answer or not isinstance(node.value, ast.Call) or any(map(guards.is_named_a_version, names)):
            if self.checks_version(node.value):
                self.version_flags.update(filter(None, map(guards.last_name, names)))
        self.children(node)

    def on_Import(self, node: ast.Import) -> None:
        self.scope.binders.append(node)
        for alias in node.names:
            self.facts.imports.append((alias.name, node.lineno))
            self.imported.add(alias.asname or alias.name.partition(".")[0])
            self.mentions.append(("", alias.name, node, None, self.conditional, self.scope))

    def on_ImportFrom(self, node: ast.ImportFrom) -> None:
        self.scope.binders.append(node)
        for alias in node.names:
            name = source_of(node) if alias.name == "*" else joined(source_of(node), alias.name)
            self.facts.imports.append((name, node.lineno))
            self.imported.add(alias.asname or alias.name)
            self.has_lazy_annotations |= name == "__future__.annotations"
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

    def on_Name(self, node: ast.Name, call: Optional[ast.Call] = None) -> None:
        if type(node.ctx) is ast.Load:
            self.mentions.append((node.id, "", node, call, self.conditional, self.scope))
        elif type(node.ctx) is ast.Store:
            self.scope.binders.append(node)

    def on_Attribute(self, node: ast.Attribute, call: Optional[ast.Call] = None) -> None:
        if type(node.ctx) is not ast.Load:
            self.facts.defined.add(node.attr)
            self.facts.stored.add(node.attr)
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
