"""Reading one file against the catalog, for all that it would show if every line of it ran."""

import ast
import sys
from typing import Any, Dict, Iterable, Iterator, List, NamedTuple, Optional, Set, Tuple, Type, TypeVar

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating.bounds import Bound, Rank
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.origins import UNCALLED, UNKNOWN, Origins
from compat_shims._engine.dating.outline import Unit
from compat_shims._engine.model.changes import Adapt
from compat_shims._engine.model.clues import Clue
from compat_shims._engine.model.library import Library, is_under
from compat_shims._engine.process import names, references, state, versions
from compat_shims._engine.reporting import log
from compat_shims._engine.syntax.bindings import all_nodes
from compat_shims._engine.syntax.facts import Facts, keyword, text_in
from compat_shims._engine.syntax.guards import KEY_ERRORS

Node = TypeVar("Node", bound=ast.AST)
# A line and what it does. A third item, if true, makes it a hint whatever its clue says.
Sighting = Tuple[Any, ...]


class Sign(NamedTuple):
    """A bound, or with `clue.trait` only the place of a trait. `name` is the library's name that it rests on."""

    bound: Bound
    clue: Optional[Clue] = None
    name: str = ""


class Source:
    """One file, as a clue for one library sees it.

    `uses` has the uses that are not guarded, of the library's own names, as they are written.
    """

    def __init__(self, code: Code, facts: Facts, library: Library, origins: Origins) -> None:
        self.code, self.facts, self.library = code, facts, library
        self._origins = origins
        self._nodes: Optional[Dict[type, List[Any]]] = None
        own = tuple(facts.assigned)
        uses = (use for use in facts.uses if not use.conditional and _catalog_names(use.name, library))
        self.uses = [use for use in uses if not is_under(use.name, own)]

    def nodes(self, kind: Type[Node]) -> List[Node]:
        if self._nodes is None:
            self._nodes = {}
            for node in all_nodes(self.facts.tree):
                self._nodes.setdefault(type(node), []).append(node)
        return self._nodes.get(kind, [])

    text_in = staticmethod(text_in)
    implementation = staticmethod(references.load)

    def texts(self) -> List[Tuple[int, str]]:
        """Each string literal, with its line."""
        kind: Any = ast.Constant if sys.version_info >= (3, 8) else ast.Str
        return [(node.lineno, text_in(node)) for node in self.nodes(kind) if text_in(node)]

    def is_guarded(self, line: int) -> bool:
        """Whether it is under a version check, or in a `try` that is ready for something to be missing."""
        return line in self.facts.guarded_lines or not KEY_ERRORS.isdisjoint(self.facts.survived_at.get(line, ()))

    def is_plain(self, node: ast.AST) -> bool:
        """Whether it is surely a built-in value, or an object of the program's own with no base from elsewhere."""
        return all(path.startswith("builtins.") for path in self.paths(node))

    def paths(self, node: ast.AST) -> Set[str]:
        """Where an object may come from; see `origins`."""
        return self._origins.paths(self.code, node)

    def own_paths(self, node: ast.AST, library: Optional[Library] = None) -> List[str]:
        """Those of the paths that start in the library."""
        return [path for path in self.paths(node) if _catalog_names(path.partition("(")[0], library or self.library)]

    def rank_of(self, member: ast.Attribute, is_called: bool, library: Optional[Library] = None) -> Optional[Rank]:
        """What a member shows of the library: proof if it is of an object that the library made.

        A method of an object that cannot be traced is a hint, but proof where only an outside caller can supply it.
        """
        others = self.paths(member)
        made = {path for path in self.own_paths(member, library) if "(" in path}
        others = others - made - {UNKNOWN}
        if member.attr in self.facts.stored:
            return None
        if made:
            return Rank.HINT if others else Rank.PROOF
        if others or not is_called or not self.uses or member.attr in self.facts.defined:
            return None
        return Rank.PROOF if self.paths(member.value) == {UNCALLED} else Rank.HINT

    def method_calls(self, method: str, library: Optional[Library] = None) -> Iterator[Tuple[ast.Call, bool]]:
        """The calls of a method of the library's objects, each with whether that is no more than a hint."""
        for call in self.facts.calls if method in self.facts.attributes else ():
            if isinstance(call.func, ast.Attribute) and call.func.attr == method:
                rank = self.rank_of(call.func, True, library)
                if rank:
                    yield call, rank < Rank.PROOF


class _Clues:
    """A library's clues, by what sets each off."""

    def __init__(self, library: Library) -> None:
        self.by_name: Dict[str, List[Clue]] = {}
        self.by_attribute: Dict[str, List[Clue]] = {}
        self.finders: List[Clue] = []
        self.of_name: Dict[str, List[Tuple[Clue, str]]] = {}
        self.library = library
        for clue in (*registry.entries(Clue), *_renamed_keywords(library)):
            if clue.library != library.name or not versions.dates_in_range(library, clue.versions):
                continue
            if clue.name:
                self.by_name.setdefault(names.in_full(clue.name), []).append(clue)
            elif clue.attribute:
                self.by_attribute.setdefault(clue.attribute, []).append(clue)
            else:
                self.finders.append(clue)
        self.words = {word for clue in self.finders for word in clue.mentioning}

    def for_name(self, written: str) -> List[Tuple[Clue, str]]:
        """The clues for a name and for each name above it, those from the history of names among them."""
        if written not in self.of_name:
            above = [each for name in _catalog_names(written, self.library) for each in names.prefixes(name)]
            self.of_name[written] = [
                (clue, name) for name in above for clue in (*self.by_name.get(name, ()), *self._from_history(name))
            ]
        return self.of_name[written]

    def _from_history(self, name: str) -> Iterator[Clue]:
        shim = next(registry.declared_for(name), None)
        if shim is not None and shim.dates_code and names.library_of(shim) is self.library:
            # A name that is there cannot show that working code is too old.
            removed = None if shim.removed and _is_present(name, self.library) else shim.removed
            if shim.added or removed:
                yield Clue(self.library.name, since=shim.added, before=removed)


class _Signs(Dict[Tuple[Code, Library], Dict[Unit, List[Sign]]]):
    """Those of each file that has been read."""


def signs_in(code: Code, library: Library, origins: Origins) -> Dict[Unit, List[Sign]]:
    known = state.answers(_Signs)
    if (code, library) not in known:
        by_unit = known[code, library] = {}
        with log.contained("reading " + code.file):
            if code.facts is not None and not code.is_exempt_from(library):
                found = _read(Source(code, code.facts, library, origins))
                for sign in sorted(found, key=lambda sign: sign.bound.line):
                    by_unit.setdefault(code.outline.unit_at(sign.bound.line), []).append(sign)
    return known[code, library]


@state.cached
def _clues_of(library: Library) -> _Clues:
    return _Clues(library)


def _read(source: Source) -> Iterator[Sign]:
    clues = _clues_of(source.library)
    for use in source.uses:
        for clue, name in clues.for_name(use.name):
            sightings = (
                _passes(clue, use.call) if clue.keyword else [(use.node.lineno, "uses " + names.shortened(name))]
            )
            yield from _signs_for(clue, sightings, source, use.name)
    for attribute in sorted(clues.by_attribute.keys() & source.facts.attributes.keys()):
        for clue in clues.by_attribute[attribute]:
            yield from _signs_for(clue, _members(clue, attribute, source), source)
    words = set(filter(source.code.mentions, clues.words))
    for clue in clues.finders:
        if not words.isdisjoint(clue.mentioning) if clue.mentioning else source.uses:
            sightings = list(references.load(clue.find)(source))
            if sightings:
                yield from _signs_for(clue, sightings, source)


def _signs_for(clue: Clue, sightings: Iterable[Sighting], source: Source, name: str = "") -> Iterator[Sign]:
    is_accepted = bool(clue.accepted_until and versions.dates_in_range(source.library, "<" + clue.accepted_until))
    for line, what, *is_weak in sightings:
        rank = Rank.HINT if clue.is_hint or is_accepted or any(is_weak) else Rank.PROOF
        # Should `before` be disputed, this much still holds.
        ends = (clue.before, None if is_accepted else clue.accepted_until)
        for version, is_upper in ((clue.since, False), *((end, True) for end in ends), (clue.trait, False)):
            if version:
                yield Sign(Bound(version, is_upper, source.code.file, line, what, rank), clue, name)


def _members(clue: Clue, attribute: str, source: Source) -> Iterator[Sighting]:
    maker = state.libraries[clue.made_by]
    calls = {call.func: call for call in source.facts.calls}
    for node in source.facts.attributes[attribute]:
        # Tracing an object is slow, so the keyword is looked for first.
        sightings = _passes(clue, calls.get(node)) if clue.keyword else [(node.lineno, "uses ." + attribute)]
        rank = source.rank_of(node, node in calls, maker) if sightings else None
        yield from ((*each, rank < Rank.PROOF) for each in sightings if rank)


def _passes(clue: Clue, call: Optional[ast.Call]) -> List[Sighting]:
    value = keyword(call, clue.keyword) if call and clue.keyword else None
    return [(value.lineno, f"passes {clue.keyword}=")] if value is not None else []


@state.cached
def _catalog_names(written: str, library: Library) -> List[str]:
    """What the library's catalog calls a name, or nothing if it is not the library's."""
    roots = library.packages + library.supplies
    found = [name for name in names.public_names(written) if is_under(name, roots)]
    # One library may be bundled inside another, under paths that only its clues know.
    is_bundled = f".{library.name}." in written + "." and is_under(written, library.kept_current)
    return found or [written] * is_bundled


def _is_present(name: str, library: Library) -> bool:
    displaced = state.libraries.displaced.get(library)
    values = names.peek_all(name, displaced[1] if displaced and library.owns(name) else None)
    return any(type(value).__module__.partition(".")[0] != "compat_shims" for value in values)


def _renamed_keywords(library: Library) -> Iterator[Clue]:
    for shim in registry.entries(Adapt):
        if shim.changed and shim.renamed and shim.dates_code and names.library_of(shim) is library:
            for old in shim.renamed:
                yield Clue(library.name, before=shim.changed, name=shim.wraps, keyword=old)
