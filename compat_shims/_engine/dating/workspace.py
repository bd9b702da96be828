"""A set of files, and what is known of them whichever is the one that is started."""

import ast
from typing import Callable, Dict, Iterator, List, NamedTuple, Sequence, Set, Tuple

from compat_shims._engine.dating import reexports
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.modules import Modules
from compat_shims._engine.dating.origins import Origins, Own
from compat_shims._engine.dating.outline import POSSIBLE, Unit
from compat_shims._engine.syntax.bindings import child_nodes, joined
from compat_shims._engine.syntax.guards import last_name


class Links(NamedTuple):
    modules: List[Tuple[Code, int]]
    unknown_packages: List[str]


_STORING = ("append", "add", "insert", "setdefault", "update", "register", "setattr")
_NO_LINKS = Links([], [])


class Workspace:
    """With `within`, imports are followed only into that package."""

    def __init__(
        self, code_at: Callable[[str], Code], folders_for: Callable[[Code], Sequence[str]], within: str = ""
    ) -> None:
        self.code_at = code_at
        self.modules = Modules(code_at, folders_for, within)
        self.origins = Origins(self.modules)
        self._links: Dict[Unit, Links] = {}
        self._targets: Dict[Unit, List[Tuple[Unit, int]]] = {}
        self._own_calls: Dict[Tuple[Unit, str], bool] = {}

    def include(self, code: Code) -> None:
        reexports.follow(code, self.modules)
        self.origins.include(code)

    def forget_lookups(self) -> None:
        self.modules.forget()
        self._links.clear()
        self._targets.clear()

    def links_of(self, unit: Unit) -> Links:
        """The files that a unit imports."""
        if not unit.imports:
            return _NO_LINKS
        if unit not in self._links:
            links = self._links[unit] = Links([], [])
            for name, chance in unit.imports.items():
                found = self.modules.find(self.code_at(unit.file), name)
                links.modules.extend((code, chance) for code in (found.codes if found else ()))
                if found is None:
                    links.unknown_packages.append(name.partition(".")[0])
        return self._links[unit]

    def targets_of(self, unit: Unit) -> List[Tuple[Unit, int]]:
        """The functions and classes of other files that a unit names, and those that its decorators keep."""
        if not unit.borrowed and not unit.decorates:
            return []
        if unit not in self._targets:
            code = self.code_at(unit.file)
            self._targets[unit] = [
                (target, chance) for name, chance in unit.borrowed.items() for target in self._units(code, name, set())
            ]
            self._targets[unit] += [
                (each, POSSIBLE) for decorator, each in unit.decorates if self._keeps(code, decorator)
            ]
        return self._targets[unit]

    def may_call_own(self, unit: Unit, attribute: str) -> bool:
        if (unit, attribute) not in self._own_calls:
            code, nodes = self.code_at(unit.file), unit.attributes[attribute]
            self._own_calls[unit, attribute] = any(last_name(node.value) == "self" for node in nodes) or any(
                self.origins.may_be_own(code, node.value) for node in nodes
            )
        return self._own_calls[unit, attribute]

    def _keeps(self, code: Code, decorator: ast.expr) -> bool:
        """Whether a decorator of the program's own puts what it is given into a list or a table."""
        pending = [each.node for each in self.origins.of(code, decorator) if isinstance(each, Own)]
        for node in pending:
            is_stored = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
            if is_stored or (isinstance(node, ast.Call) and last_name(node.func) in _STORING):
                return True
            # A wrapper runs only if what it wraps is called.
            pending += [each for each in child_nodes(node) if not getattr(getattr(each, "args", None), "vararg", None)]
        return False

    def _units(self, importer: Code, name: str, seen: Set[Tuple[Code, str]]) -> Iterator[Unit]:
        found = None if (importer, name) in seen else self.modules.find(importer, name)
        if found is None:
            return
        seen.add((importer, name))
        code, rest = found.codes[-1], found.rest
        # A module that is passed around can be asked for anything.
        if not rest or code.facts is None:
            yield code.outline.exports
            return
        yield from code.outline.top.get(rest[0], ())
        scope = code.facts.scope
        passed_on = scope.bound.get(rest[0]) or [joined(star, rest[0]) for star in scope.star_imports]
        for meaning in sorted(filter(None, passed_on)) if len(rest) < 10 else ():
            yield from self._units(code, ".".join([meaning, *rest[1:]]), seen)
