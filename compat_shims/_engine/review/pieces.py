"""Reading the catalog's own functions and classes as text, so that `fix` can copy them into a project.

A piece is one top-level statement. Where a module also defines `NAME_when_copied`, that is copied in place of `NAME`.
"""

import ast
import re
import sys
from importlib.util import find_spec
from types import FunctionType
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Set, Tuple

from asttokens import ASTText

from compat_shims._engine.process import names, state
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review import installed, tracing
from compat_shims._engine.review.text_edits import Unplaceable
from compat_shims._engine.syntax import sources
from compat_shims._engine.syntax.bindings import Scope, chain
from compat_shims._engine.syntax.facts import Facts

_OURS = "compat_shims"
_CATALOG = _OURS + "._libraries."
_TOOLKIT = _OURS + ".toolkit"
_COPIED_TOOLKIT = _OURS + "._engine.review.copied_toolkit"
_TWIN = "_when_copied"


class Origin(NamedTuple):
    """A name in a module of ours, which is copied, or in any other, which is imported. No name means the module."""

    module: str
    name: str

    @property
    def is_ours(self) -> bool:
        return self.module.partition(".")[0] == _OURS

    @property
    def dotted(self) -> str:
        return ".".join(filter(None, self))


class Reference(NamedTuple):
    """A stretch of a piece's text that names something at the top of a module."""

    start: int
    end: int
    origin: Origin
    preferred_name: str
    scope: Scope


class Piece(NamedTuple):
    module: str
    line: int
    text: str
    references: Tuple[Reference, ...]


def origin_of(step: tracing.Step) -> Optional[Origin]:
    """Where the function or class that a shim supplies can be had without the shim."""
    value = step.value
    if not issubclass(type(value), (type, FunctionType)):
        return None
    module, name = getattr(value, "__module__", None) or "", getattr(value, "__name__", "")
    if module.partition(".")[0] != _OURS and getattr(sys.modules.get(module), "__dict__", {}).get(name) is value:
        return Origin(module, name)
    for module, loaded in sorted(sys.modules.items()):
        for name, member in vars(loaded).items() if module.startswith(_CATALOG) else ():
            if member is value:
                return _source(module).origin_of(name)
    return None


def pieces_of(origin: Origin) -> List[Piece]:
    """Its definition, and the statements that set its module up. `Unplaceable` if they cannot do without us."""
    return _source(origin.module).pieces_of(origin.name)


def heading_of(module: str) -> str:
    return _source(module).heading


class _Source:
    def __init__(self, module: str) -> None:
        spec = find_spec(module)
        assert spec is not None and spec.origin
        self.module = module
        self.text = sources.text_of(spec.origin)
        tree = ast.parse(self.text)
        self.facts = Facts(tree)
        self.positions = ASTText(self.text, tree=tree)
        self.heading = (ast.get_docstring(tree) or module).splitlines()[0]
        self.imports: Dict[str, Origin] = {}
        self.definitions: Dict[str, List[ast.stmt]] = {}
        self.setup: List[ast.stmt] = []
        self._pieces: Dict[ast.stmt, Piece] = {}
        for statement in tree.body[1:]:
            self._take_in(statement)

    def origin_of(self, name: str) -> Origin:
        """Follows the name to the module that defines it."""
        origin = self.imports.get(name, Origin(self.module, name))
        if origin.module == self.module or not origin.is_ours:
            return origin
        if origin.module == _TOOLKIT:
            return Origin(_COPIED_TOOLKIT, origin.name)
        if _is_module_of_ours(origin.dotted):
            return Origin(_COPIED_TOOLKIT if origin.dotted == _TOOLKIT else origin.dotted, "")
        return _source(origin.module).origin_of(origin.name)

    def pieces_of(self, name: str) -> List[Piece]:
        statements = self.definitions.get(name + _TWIN) or self.definitions.get(name)
        if not statements or not self.module.startswith((_CATALOG, _COPIED_TOOLKIT)):
            raise Unplaceable
        for statement in statements + self.setup:
            if statement not in self._pieces:
                self._pieces[statement] = self._piece(statement)
        return [self._pieces[statement] for statement in statements + self.setup]

    def _take_in(self, statement: ast.stmt) -> None:
        if isinstance(statement, (ast.If, ast.Try, ast.For, ast.With)):
            # What it binds cannot be copied.
            bound = Facts(ast.parse(self.text[slice(*self._span(statement))])).scope.bound
            self.definitions.update((name, []) for name in bound)
        elif isinstance(statement, ast.Import):
            for each in statement.names:
                if each.asname or "." not in each.name:
                    self.imports[each.asname or each.name] = Origin(each.name, "")
                else:
                    self.definitions[each.name.partition(".")[0]] = []
        elif isinstance(statement, ast.ImportFrom):
            module = statement.module or ""
            self.imports.update((each.asname or each.name, Origin(module, each.name)) for each in statement.names)
        elif isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            self.definitions[statement.name] = [statement]
        elif isinstance(statement, ast.Expr):
            self.setup.append(statement)
        else:
            for target in _targets(statement):
                self.definitions.setdefault((chain(target) or ("",))[0], []).append(statement)

    def _piece(self, statement: ast.stmt) -> Piece:
        start, end = self.positions.get_text_range(statement)
        comments = re.search(r"(?m)(^#.*\n)*\Z", self.text[:start])
        start = comments.start() if comments else start
        text = self.text[start:end]
        if _OURS in text.replace(_OURS + ": ", ""):
            raise Unplaceable
        found = sorted(self._references(statement), key=lambda each: each.start)
        references = (each._replace(start=each.start - start, end=each.end - start) for each in found)
        return Piece(self.module, statement.lineno, text, tuple(references))

    def _references(self, statement: ast.stmt) -> Iterator[Reference]:
        top, inside = self.facts.scope, set(ast.walk(statement))
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            head = re.compile(r"(?m)^(?:def|class) (\w+)").search(self.text, self._span(statement)[0])
            assert head is not None
            name = statement.name.replace(_TWIN, "")
            yield Reference(head.start(1), head.end(1), Origin(self.module, name), name, top)
        for target in _targets(statement):
            if isinstance(target, ast.Name):
                yield Reference(*self._span(target), Origin(self.module, target.id), target.id, top)
        shimmed = {use.node: self._shimmed(use.name) for use in self.facts.uses if use.node in inside}
        looped = _variables_of_comprehensions(statement)
        for root, rest, node, _, _, scope in self.facts.mentions:
            is_known = root in self.imports or root in self.definitions
            is_top_level = scope.owner_of(root) is top and is_known and (root, node) not in looped
            if node in inside and (shimmed.get(node) or is_top_level):
                yield self._reference(node, root, rest, scope, shimmed.get(node))

    def _reference(self, node: Any, root: str, rest: str, scope: Scope, shimmed: Any) -> Reference:
        attributes = rest.split(".")[1:]
        if shimmed:
            origin, left_over = shimmed
            if not root or left_over > len(attributes):
                raise Unplaceable
            name = origin.name
        else:
            origin, name, left_over = self.origin_of(root), root, len(attributes)
            if origin.is_ours and not origin.name:
                if not attributes:
                    raise Unplaceable
                origin, left_over = _source(origin.module).origin_of(attributes[0]), left_over - 1
                name = f"{root}_{attributes[0]}"
        for _ in range(left_over):
            node = node.value
        return Reference(*self._span(node), origin, name, scope)

    def _shimmed(self, name: str) -> Optional[Tuple[Origin, int]]:
        """For a library's name that needs a shim itself: what stands in, and the number of attributes after that."""
        libraries = installed.libraries_of(name)
        if libraries and installed.load(libraries[0]).problem:
            raise Unplaceable
        steps = tracing.trace(name) if libraries else []
        if steps and steps[-1].value is ABSENT:
            raise Unplaceable
        if not any(step.is_patched() for step in steps):
            return None
        index = next((at for at, step in enumerate(steps) if not names.is_module(step.value)), -1)
        origin = origin_of(steps[index])
        if origin is None:
            raise Unplaceable
        return origin, name.count(".") - index

    def _span(self, node: ast.AST) -> Tuple[int, int]:
        start, end = self.positions.get_text_range(node, padded=False)
        if start == end:
            raise Unplaceable
        return start, end


def _targets(statement: ast.stmt) -> List[ast.expr]:
    targets = [statement.target] if isinstance(statement, ast.AnnAssign) else getattr(statement, "targets", [])
    return [each for target in targets for each in getattr(target, "elts", [target])]


def _variables_of_comprehensions(statement: ast.stmt) -> Set[Tuple[str, ast.AST]]:
    """Each with the nodes in its reach. They count as names of the scope around, and can hide one of the module's."""
    found: Set[Tuple[str, ast.AST]] = set()
    for whole in ast.walk(statement):
        targets = (part for loop in getattr(whole, "generators", ()) for part in ast.walk(loop.target))
        for name in (each.id for each in targets if isinstance(each, ast.Name)):
            found.update((name, node) for node in ast.walk(whole))
    return found


def _is_module_of_ours(name: str) -> bool:
    parent = find_spec(name.rpartition(".")[0])
    return bool(parent and parent.submodule_search_locations and find_spec(name))


@state.cached
def _source(module: str) -> _Source:
    return _Source(module)
