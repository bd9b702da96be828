"""Where the object in an expression comes from, followed through assignments, calls and the program's own files.

An origin is a path from an imported name, such as `lib.Model().optimizer`, with `()` for a call and `[]` for an item;
or something of the program's own. The order of statements is ignored, so a name has the origins of all its values.
"""

import ast
import builtins
from itertools import takewhile
from typing import Any, Callable, Dict, FrozenSet, Iterable, Iterator, List, NamedTuple, Optional, Set, Tuple

from compat_shims._engine.dating.assignments import Assigned, Assignments
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.modules import Modules
from compat_shims._engine.syntax.bindings import FUNCTIONS, Scope, joined, positional_names
from compat_shims._engine.syntax.facts import keyword
from compat_shims._engine.syntax.guards import last_name

UNKNOWN = "?"
# A parameter of a function that the program never calls by name.
UNCALLED = "*"
_PLAIN = "builtins.object()"
_DEEPEST = 40
_MOST_ORIGINS = 100
_SAME_ITEMS = ("list", "tuple", "reversed", "sorted")

Found = FrozenSet[Any]


class Own(NamedTuple):
    """A function or class of the program, or an instance of that class."""

    code: Code
    node: Any
    is_instance: bool = False


class OwnModule(NamedTuple):
    importer: Code
    name: str


class Items(NamedTuple):
    """A list, tuple or dict that is written out."""

    code: Code
    values: Tuple[ast.expr, ...]
    is_sequence: bool


class Origins:
    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        self._included: Dict[str, Code] = {}
        self._unindexed: List[Code] = []
        self._calls: Dict[str, List[Tuple[Code, ast.Call]]] = {}
        self._assignments: Dict[Code, Assignments] = {}
        self._known: Dict[object, Found] = {}
        self._cells: List[Code] = []
        self._depth = 0

    def include(self, code: Code) -> None:
        """Its calls count among those that give parameters their values, in place of any earlier text's."""
        if self._included.get(code.file) is not code:
            self._included[code.file] = code
            self._unindexed.append(code)
            self._cells += [code] * code.is_cell

    def paths(self, code: Code, node: ast.AST) -> Set[str]:
        """The origins as text. An instance of the program's own class counts as one of its base from elsewhere."""
        return {path for origin in self.of(code, node) for path in self._as_paths(origin)}

    def may_be_own(self, code: Code, node: ast.AST) -> bool:
        # Tracing a parameter to every caller is slow, and one is seldom known to be from elsewhere.
        if isinstance(node, ast.Name) and self._is_parameter(code, node):
            return True
        # An item or a result from elsewhere may be an object that the program put in.
        origins = self.of(code, node)
        return not origins or any(
            not isinstance(each, str) or each in (UNKNOWN, UNCALLED) or each.count("(") + each.count("[") > 1
            for each in origins
        )

    def of(self, code: Code, node: Any) -> Found:
        return self._once(node, lambda: self._evaluate(code, node))

    def _is_parameter(self, code: Code, node: ast.Name) -> bool:
        scope = self._in(code).scope_of.get(node)
        return scope is not None and _has_parameter(scope, node.id)

    def _once(self, key: object, find: Callable[[], Iterable[Any]]) -> Found:
        if key not in self._known:
            if self._depth > _DEEPEST:
                return frozenset([UNKNOWN])
            # A value that depends on itself adds nothing to itself.
            self._known[key] = frozenset()
            self._depth += 1
            try:
                found = frozenset(find())
            finally:
                self._depth -= 1
            self._known[key] = found if len(found) <= _MOST_ORIGINS else frozenset([UNKNOWN])
        return self._known[key]

    def _evaluate(self, code: Code, node: Any) -> Iterable[Any]:
        if isinstance(node, ast.Name):
            scope = self._in(code).scope_of.get(node)
            return self._name(code, scope, node.id) if scope else [UNKNOWN]
        if isinstance(node, ast.Attribute):
            return [each for owner in self.of(code, node.value) for each in self._member(owner, node.attr)]
        if isinstance(node, ast.Call):
            return self._call(code, node)
        if isinstance(node, ast.Subscript):
            whole = self.of(code, node.value)
            return whole if isinstance(node.slice, ast.Slice) else self._item(whole, None)
        if isinstance(node, (ast.IfExp, ast.BoolOp)):
            options = node.values if isinstance(node, ast.BoolOp) else [node.body, node.orelse]
            return [each for option in options for each in self.of(code, option)]
        if isinstance(node, (ast.List, ast.Tuple, ast.Dict)):
            is_sequence = not isinstance(node, ast.Dict)
            return [Items(code, tuple(node.elts if is_sequence else node.values), is_sequence)]  # type: ignore[union-attr]
        if type(node).__name__ in ("Constant", "NameConstant", "Str", "Num"):
            return [] if getattr(node, "value", 0) is None else [_PLAIN]
        return [UNKNOWN]

    def _name(self, code: Code, scope: Scope, name: str) -> Found:
        owner = scope.owner_of(name)
        if owner is not None and owner.node in self._in(code).scopes:
            return self._once((owner, name), lambda: self._values(code, owner, name))
        for cell in reversed(self._cells) if code.is_cell else ():
            if cell.facts and name in cell.facts.scope.bound:
                return self._name(cell, cell.facts.scope, name)
        if owner is not None:
            return frozenset(meaning or UNKNOWN for meaning in owner.bound[name])
        if hasattr(builtins, name):
            return frozenset(["builtins." + name])
        return self._once((scope, name), lambda: self._from_stars(code, scope, name)) or frozenset([UNKNOWN])

    def _from_stars(self, code: Code, scope: Scope, name: str) -> Iterable[Any]:
        own = [star for star in scope.star_imports if self._modules.find(code, star)]
        found = {each for star in own for each in self._imported(code, joined(star, name))} - {UNKNOWN}
        others = [joined(star, name) for star in scope.star_imports if star not in own]
        # Which of several packages has the name cannot be told.
        return found or (others if len({each.partition(".")[0] for each in others}) == 1 else ())

    def _values(self, code: Code, scope: Scope, name: str) -> Iterator[Any]:
        assigned = self._in(code).to_name(scope, name)
        for meaning in filter(None, scope.bound[name]):
            yield from self._imported(code, meaning)
        yield from (Own(code, node) for node in scope.definitions.get(name, ()))
        yield from self._assigned(code, assigned)
        if _has_parameter(scope, name):
            yield from self._parameter(code, scope.node, name)

    def _assigned(self, code: Code, assignments: List[Assigned]) -> Iterator[Any]:
        for value, steps in assignments:
            found = self.of(code, value) if value is not None else frozenset([UNKNOWN])
            for step in steps:
                found = self._item(found, step)
            yield from found

    def _imported(self, importer: Code, name: str) -> Iterable[Any]:
        found = self._modules.find(importer, name)
        if found is None:
            return [UNKNOWN if name.startswith(".") else name]
        code = found.codes[-1]
        if not found.rest:
            return [OwnModule(importer, name)]
        origins: Iterable[Any] = self._name(code, code.facts.scope, found.rest[0]) if code.facts else [UNKNOWN]
        for attribute in found.rest[1:]:
            origins = [each for owner in origins for each in self._member(owner, attribute)]
        return origins

    def _member(self, owner: Any, attribute: str) -> Iterable[Any]:
        if isinstance(owner, OwnModule):
            return self._imported(owner.importer, joined(owner.name, attribute))
        if isinstance(owner, Own) and isinstance(owner.node, ast.ClassDef):
            return self._once((owner, attribute), lambda: self._class_member(owner, attribute))
        if isinstance(owner, str) and owner not in (UNKNOWN, UNCALLED):
            return [f"{owner}.{attribute}"]
        return [_PLAIN if isinstance(owner, Items) else UNKNOWN]

    def _class_member(self, owner: Own, attribute: str) -> List[Any]:
        assignments = self._in(owner.code)
        methods = assignments.scopes[owner.node].definitions.get(attribute, ())
        found: List[Any] = [UNKNOWN if _is_decorated(each, "property") else Own(owner.code, each) for each in methods]
        found += self._assigned(owner.code, assignments.to_member(owner.node, attribute))
        return found or [each for base in self._bases(owner) for each in self._member(base, attribute)] or [UNKNOWN]

    def _bases(self, cls: Own) -> List[Any]:
        bases = [each for base in cls.node.bases if last_name(base) != "object" for each in self.of(cls.code, base)]
        return [made for base in bases for made in self._result(base)] if cls.is_instance else bases

    def _call(self, code: Code, call: ast.Call) -> Iterable[Any]:
        function = call.func.id if isinstance(call.func, ast.Name) else ""
        if function in _SAME_ITEMS and call.args:
            return self.of(code, call.args[0])
        if function == "super":
            assignments = self._in(code)
            scope = assignments.scope_of.get(call.func)
            cls = assignments.class_of.get(scope.node) if scope else None
            return self._bases(Own(code, cls, True)) if cls else [UNKNOWN]
        return [each for callee in self.of(code, call.func) for each in self._result(callee)]

    def _result(self, callee: Any) -> Iterable[Any]:
        if isinstance(callee, str):
            is_opaque = callee in (UNKNOWN, UNCALLED) or callee.startswith(("builtins.", "copy.", "importlib."))
            return [UNKNOWN if is_opaque else callee + "()"]
        if not isinstance(callee, Own) or callee.is_instance:
            return [UNKNOWN]
        if isinstance(callee.node, ast.ClassDef):
            return [callee._replace(is_instance=True)]
        assignments = self._in(callee.code)
        returned = assignments.to_name(assignments.scopes[callee.node], "return")
        return self._once((callee.node, "return"), lambda: self._assigned(callee.code, returned))

    def _item(self, wholes: Found, position: Optional[int]) -> Found:
        found: Set[Any] = set()
        for whole in wholes:
            if isinstance(whole, Items) and whole.values:
                is_known = position is not None and whole.is_sequence
                for value in whole.values[position:][:1] if is_known else whole.values[:_MOST_ORIGINS]:
                    found |= self.of(whole.code, value)
            else:
                found.add(whole + "[]" if isinstance(whole, str) and whole not in (UNKNOWN, UNCALLED) else UNKNOWN)
        return frozenset(found)

    def _parameter(self, code: Code, function: Any, name: str) -> List[Any]:
        if not isinstance(function, FUNCTIONS) or isinstance(function, ast.Lambda):
            return [UNKNOWN]
        cls = self._in(code).class_of.get(function)
        names = positional_names(function.args)
        if cls is not None and names and not _is_decorated(function, "staticmethod"):
            if name == names.pop(0):
                return [Own(code, cls, not _is_decorated(function, "classmethod"))]
        called = cls if cls is not None and function.name == "__init__" else function
        found: List[Any] = []
        for caller, call in self._calls_of(called.name):
            callees = self.of(caller, call.func)
            if UNKNOWN in callees or any(isinstance(each, Own) and each.code.file == code.file for each in callees):
                found += self._argument(caller, call, name, names)
        if found or cls is None:
            return found or [UNCALLED]
        # A base class from elsewhere may be the caller.
        bases = self._as_paths(Own(code, cls, True))
        return [UNCALLED if base in (_PLAIN, UNKNOWN) else f"{base}.{function.name}({name})" for base in bases]

    def _argument(self, caller: Code, call: ast.Call, name: str, names: List[str]) -> Iterable[Any]:
        if any(isinstance(each, ast.Starred) for each in call.args) or not all(each.arg for each in call.keywords):
            return [UNKNOWN]
        given = keyword(call, name) or dict(zip(names, call.args)).get(name)
        return self.of(caller, given) if given else []

    def _calls_of(self, name: str) -> List[Tuple[Code, ast.Call]]:
        while self._unindexed:
            code = self._unindexed.pop()
            for call in code.facts.calls if code.facts else ():
                self._calls.setdefault(last_name(call.func), []).append((code, call))
        return [(code, call) for code, call in self._calls.get(name, ()) if self._included[code.file] is code]

    def _as_paths(self, origin: Any) -> Found:
        if isinstance(origin, str):
            return frozenset([origin])
        if not isinstance(origin, Own) or not isinstance(origin.node, ast.ClassDef):
            return frozenset([_PLAIN])
        paths = self._once(
            (origin, "()"), lambda: (path for base in self._bases(origin) for path in self._as_paths(base))
        )
        # A mixin of the program's own does not make it any less an instance of the other base.
        return paths - {_PLAIN} or frozenset([_PLAIN])

    def _in(self, code: Code) -> Assignments:
        if code not in self._assignments:
            assert code.facts is not None
            self._assignments[code] = Assignments(code.facts)
        return self._assignments[code]


def _has_parameter(scope: Scope, name: str) -> bool:
    parameters = takewhile(lambda each: isinstance(each, ast.arg), scope.binders)
    return any(each.arg == name for each in parameters)  # type: ignore[attr-defined]


def _is_decorated(function: Any, decorator: str) -> bool:
    return decorator in map(last_name, function.decorator_list)
