"""The part of a program's code that can run. It only ever grows."""

from collections import deque
from typing import Callable, Deque, Dict, Iterable, List, Optional, Set, Tuple

from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.outline import NEVER, POSSIBLE, SURE, Unit
from compat_shims._engine.dating.workspace import Workspace


class Reach:
    """With `is_library`, whatever a module exports counts as used. `skips` names files that need not be read."""

    def __init__(
        self, workspace: Workspace, is_library: bool = False, skips: Optional[Callable[[Code], bool]] = None
    ) -> None:
        self.workspace = workspace
        self.is_library = is_library
        self.codes: Dict[Code, None] = {}
        self.chances: Dict[Unit, int] = {}
        # Each unit, each time that its chance went up.
        self.journal: List[Unit] = []
        self._skips = skips
        self._pending: List[Tuple[Unit, int]] = []
        self._imported: Deque[Tuple[Code, int]] = deque()
        self._units_of: Dict[Code, List[Unit]] = {}
        self._importers_of_unknown: Dict[str, Dict[Code, None]] = {}
        self._idle_methods: Dict[str, List[Unit]] = {}
        self._attribute_users: Dict[str, List[Unit]] = {}
        self._called_methods: Set[str] = set()
        self._cell_units: Dict[str, List[Unit]] = {}
        self._cell_names: Dict[str, int] = {}

    def chance_of(self, code: Code, line: int) -> int:
        outline = code.outline
        return min(self.chances.get(outline.unit_at(line), NEVER), outline.chance_at(line))

    def add(self, unit: Unit, chance: int = SURE) -> None:
        self._pending.append((unit, chance))
        self._spread()

    def add_module(self, code: Code, chance: int = SURE) -> None:
        self._imported.append((code, chance))
        self._spread()

    def look_again_for(self, package: str) -> None:
        """A module is loading that we did not find, as the program has made it or has added to its path."""
        importers = self._importers_of_unknown.pop(package, {})
        if importers:
            self.workspace.forget_lookups()
        for code in importers:
            self.workspace.include(code)
            for unit in self._units_of[code]:
                self._follow_names(code, unit, self.chances[unit])
        self._spread()

    def _spread(self) -> None:
        # One file is finished before the next is opened, since it may show that the next need not be.
        while self._pending or self._imported:
            if self._pending:
                unit, chance = self._pending.pop()
                if chance > self.chances.get(unit, NEVER):
                    self._enter(unit, chance)
                continue
            code, chance = self._imported.popleft()
            if code in self.codes or self._skips is None or not self._skips(code):
                self._pending.append((code.outline.exports if self.is_library else code.outline.body, chance))

    def _enter(self, unit: Unit, chance: int) -> None:
        code, is_new = self.workspace.code_at(unit.file), unit not in self.chances
        self.chances[unit] = chance
        self.journal.append(unit)
        if code not in self.codes:
            self._open(code)
        if is_new:
            self._units_of[code].append(unit)
            self._match_methods(unit)
        if unit.owner is not None:
            self._pending.append((unit.owner, POSSIBLE))
        self._pending += [(other, min(chance, own)) for other, own in unit.mentions.items()]
        self._follow_names(code, unit, chance)
        for name, own in unit.cell_names.items():
            self._cell_names[name] = max(self._cell_names.get(name, NEVER), min(chance, own))
            self._push(self._cell_units.get(name, ()), self._cell_names[name])

    def _open(self, code: Code) -> None:
        self.codes[code], self._units_of[code] = None, []
        self.workspace.include(code)
        self._pending.append((code.outline.body, POSSIBLE))
        for name, units in code.outline.top.items() if code.is_cell else ():
            self._cell_units[name] = units
            self._push(units, self._cell_names.get(name, NEVER))

    def _follow_names(self, code: Code, unit: Unit, chance: int) -> None:
        links = self.workspace.links_of(unit)
        self._imported += [(module, min(chance, own)) for module, own in links.modules]
        for package in links.unknown_packages:
            self._importers_of_unknown.setdefault(package, {})[code] = None
        if not self.is_library:
            self._pending += [(target, min(chance, own)) for target, own in self.workspace.targets_of(unit)]

    def _match_methods(self, unit: Unit) -> None:
        """A method of a class in use runs if its name is asked of an object that may be the program's own."""
        for method in unit.methods:
            self._idle_methods.setdefault(method.name, []).append(method)
            self._wake_methods(method.name)
        for name in unit.attributes:
            if name not in self._called_methods:
                self._attribute_users.setdefault(name, []).append(unit)
                if name in self._idle_methods:
                    self._wake_methods(name)

    def _wake_methods(self, name: str) -> None:
        users = self._attribute_users.pop(name, ())
        if any(self.is_library or self.workspace.may_call_own(user, name) for user in users):
            self._called_methods.add(name)
        if name in self._called_methods:
            self._push(self._idle_methods.pop(name, ()), POSSIBLE)

    def _push(self, units: Iterable[Unit], chance: int) -> None:
        self._pending += [(unit, chance) for unit in units]
