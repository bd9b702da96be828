"""The catalog as loaded so far, indexed by full name."""

from typing import Any, Callable, Dict, Iterable, Iterator, List, Optional, Set, Tuple, Type, TypeVar

from compat_shims._engine.catalog import topics
from compat_shims._engine.model import advice
from compat_shims._engine.model.changes import Adapt, Order, Patch
from compat_shims._engine.model.clues import Clue, Implication
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.library import Library, Spelling
from compat_shims._engine.model.missing_names import FOR_MISSING_NAMES, Explain, Namespace, Rule
from compat_shims._engine.process import names, state, versions

Entry = TypeVar("Entry")


KINDS = (Shim, Clue, Implication, Spelling, Order, *advice.KINDS)


class Registry:
    def __init__(self) -> None:
        self._loaded: Set[str] = set()
        # By identity, since two rows of different kinds can be equal tuples.
        self._entries: Dict[int, Any] = {}
        self._by_id: Dict[str, Shim] = {}
        self._by_type: Dict[type, List[Any]] = {}
        self._by_name: Dict[str, List[Shim]] = {}
        self._made_by_rules: Dict[Any, Optional[Shim]] = {}
        self._rule_of: Dict[Shim, Rule] = {}
        self._rules_by_parent: Dict[str, List[Rule]] = {"": []}
        # For each module or class that lacks something, the attributes in question.
        self.children: Dict[str, Set[str]] = {}
        self._parents: Dict[Optional[Library], List[str]] = {}
        self._by_owner: Dict[Optional[Library], List[Adapt]] = {}
        self.patches_before: Dict[Optional[str], List[Patch]] = {}
        self.patches_after: Dict[Optional[str], List[Patch]] = {}
        # Every proper prefix of a missing name.
        self.containers: Set[str] = set()
        self._serving_own: Set[str] = set()
        # What has been supplied. Only aliases are ever forgotten: a stand-in class must stay the same class.
        self.made: Dict[Shim, Tuple[Any, str]] = {}
        self.supplied_modules: Dict[Tuple[object, ...], Any] = {}
        self.wrappers: Dict[Tuple[int, str], Any] = {}

    def load(self, library: Library) -> None:
        """Read a library's catalog. A lock could deadlock with the import lock, and adding twice is safe."""
        if library.name in self._loaded or library.catalog is None:
            return
        topics.read(library.catalog, self.add)
        self._loaded.add(library.name)

    def load_all(self) -> None:
        for library in list(state.libraries.values()):
            self.load(library)

    def entries(self, kind: Type[Entry]) -> List[Entry]:
        """For any kind but those in `FOR_MISSING_NAMES`, which are kept by name."""
        return self._by_type.get(kind, [])

    def in_order(self, shims: Iterable[Entry], subject: Callable[[Entry], str]) -> List[Entry]:
        """As the Order entries have it. What they do not list comes first, and of that the latest."""
        places = {(each.subject, id): place for each in self.entries(Order) for place, id in enumerate(each.ids)}
        return sorted(reversed(list(shims)), key=lambda shim: places.get((subject(shim), shim.id), -1))  # type: ignore[attr-defined]

    def adapts_in(self, library: Library) -> List[Adapt]:
        return list(self._by_owner.get(library, ()))

    def parents_in(self, library: Library) -> List[str]:
        return list(self._parents.get(library, ()))

    def all_shims(self) -> List[Shim]:
        return [entry for entry in list(self._entries.values()) if isinstance(entry, Shim)]

    def by_id(self, shim_id: str) -> Shim:
        """Among the libraries that are loaded."""
        return self._by_id[shim_id]

    def has_row(self, name: str) -> bool:
        return name in self._by_name

    def rows_for(self, name: str) -> List[Shim]:
        """The selected entries that are written out for a name. Rules have tables to read."""
        return [shim for shim in self._by_name.get(name, ()) if self._is_for_installed(shim) and self.is_selected(shim)]

    def may_lack_names(self, module_name: str) -> bool:
        if module_name in self.containers:
            return True
        for rule in self._rules_near(module_name):
            if rule.covers(module_name):
                return True
        return False

    def concerns_own_code(self, module_name: str) -> bool:
        """Whether the library's own code may need the module patched, supplied or given a missing name."""
        is_named = (
            module_name in self._by_name or module_name in self.patches_before or module_name in self.patches_after
        )
        return is_named or module_name in self._serving_own

    def concerns(self, module_name: str) -> bool:
        """Whether any entry could have to do with a module, be it there or not."""
        is_named = (
            module_name in self._by_name or module_name in self.patches_before or module_name in self.patches_after
        )
        return is_named or module_name.startswith(state.libraries.written_otherwise) or self.may_lack_names(module_name)

    def _rules_near(self, name: str) -> List[Rule]:
        """The rules that may cover a name, to judge by the module that it is in."""
        # Adding a rule replaces the cache, so an answer that another thread has outdated is not kept.
        parent, cache = name.rpartition(".")[0], self._rules_by_parent
        if parent not in cache:
            cache[parent] = [each for each in self._rules_near(parent) if each.may_cover_names_in(parent)]
        return cache[parent]

    def declared_for(self, name: str) -> Iterator[Shim]:
        """The entries that might supply or explain a missing full name, in the order to try them."""
        yield from filter(self._is_for_installed, self._by_name.get(name, ()))
        for rule in self._rules_near(name):
            if rule.covers(name):
                shim = self._made_by_rules.get((rule, name), state.ABSENT)
                if shim is state.ABSENT:
                    shim = self._made_by_rules.setdefault((rule, name), rule.find(name))
                if shim is not None and self._is_for_installed(shim):
                    self._rule_of[shim] = rule
                    yield shim

    def candidates(self, full_names: Iterable[str], as_module: bool = False) -> List[Shim]:
        """The selected entries for one thing that goes by several names. A row of its own comes before any rule.

        A name can have been both a module and a function; `as_module` says that it is being imported.
        """
        found = [shim for name in full_names for shim in self.declared_for(name) if self.is_selected(shim)]
        return sorted(
            found,
            key=lambda shim: (
                shim in self._rule_of,
                isinstance(shim, Explain),
                isinstance(shim, Namespace) != as_module,
            ),
        )

    def is_selected(self, shim: Shim, *other_names: str) -> bool:
        rule = [names.full_name(self._rule_of[shim])] if shim in self._rule_of else []
        return state.session.settings is not None and state.session.settings.selects(
            names.full_name(shim), *rule, *other_names
        )

    def _is_for_installed(self, shim: Shim) -> bool:
        version = versions.installed(names.library_of(shim)) if shim.only_on else None
        return not version or versions.satisfies(version, shim.only_on)

    def add(self, entry: Any, first: bool = False) -> None:
        if id(entry) in self._entries:
            return
        if not isinstance(entry, KINDS):
            raise TypeError(f"not a catalog entry: {entry!r}")
        self._entries[id(entry)] = entry
        if isinstance(entry, Shim):
            self._by_id.setdefault(entry.id, entry)
        if isinstance(entry, FOR_MISSING_NAMES):
            self._add_missing_name(entry, first)
        else:
            for kind in type(entry).__mro__[:-1]:
                self._by_type.setdefault(kind, []).append(entry)
            if isinstance(entry, Adapt):
                self._by_owner.setdefault(state.library_of(names.in_full(entry.wraps)), []).append(entry)
            elif isinstance(entry, Patch):
                self.patches_before.setdefault(entry.before, []).append(entry)
                self.patches_after.setdefault(entry.after, []).append(entry)
            elif isinstance(entry, Rule):
                self._rules_by_parent = {"": list(self.entries(Rule))}
            elif isinstance(entry, Spelling):
                state.libraries.add_spelling(entry)

    def _add_missing_name(self, shim: Shim, first: bool) -> None:
        name = names.in_full(shim.id)
        if shim.serves_own:
            self._serving_own.update(names.prefixes(name))
        if name in self._by_name:
            self._by_name[name].insert(0 if first else len(self._by_name[name]), shim)
            return
        self._by_name[name] = [shim]
        parent, _, attribute = name.rpartition(".")
        if parent in self.children:
            self.children[parent].add(attribute)
        elif parent:
            self.children.setdefault(parent, set()).add(attribute)
            self._parents.setdefault(state.library_of(parent), []).append(parent)
            while parent and parent not in self.containers:
                self.containers.add(parent)
                parent = parent.rpartition(".")[0]


registry = Registry()
