"""The catalog as loaded so far, indexed by full name."""

import os
from functools import lru_cache
from importlib import import_module
from typing import Any, Callable, Dict, Iterable, Iterator, List, Optional, Set, Type, TypeVar

from compat_shims._engine import names, settings, state, versions
from compat_shims._engine.model import advice
from compat_shims._engine.model.library import Library
from compat_shims.shim import (
    Adapt,
    Alias,
    Clue,
    Explain,
    Fallback,
    Implication,
    Namespace,
    Order,
    Patch,
    Rule,
    Scoped,
    Shim,
    Spelling,
)

Entry = TypeVar("Entry")
FOR_MISSING_NAMES = (Alias, Fallback, Explain, Namespace)

_loaded: Set[str] = set()
# By identity, since two rows of different kinds can be equal tuples.
_entries: Dict[int, Any] = {}
_by_type: Dict[type, List[Any]] = {}
_by_name: Dict[str, List[Shim]] = {}
_made_by_rules: Dict[Any, Optional[Shim]] = {}
_rule_of: Dict[Shim, Rule] = {}
_rules_by_parent: Dict[str, List[Rule]] = {"": []}
# For each module or class that lacks something, the attributes in question.
children: Dict[str, Set[str]] = {}
_parents: Dict[Optional[Library], List[str]] = {}
_by_owner: Dict[Optional[Library], List[Adapt]] = {}
patches_before: Dict[Optional[str], List[Patch]] = {}
patches_after: Dict[Optional[str], List[Patch]] = {}
# Every proper prefix of a missing name.
containers: Set[str] = set()
_serving_own: Set[str] = set()


def load(library: Library) -> None:
    """Read a library's catalog. No lock is held, as one could deadlock with the import lock; adding twice is safe."""
    if library.name in _loaded or library.catalog is None:
        return
    _read_topics(library.catalog)
    _loaded.add(library.name)


def load_all() -> None:
    for library in list(state.libraries.values()):
        load(library)


def add_foreign(shims: Iterable[Shim]) -> None:
    shims = list(shims)
    for shim in shims:
        if not isinstance(shim, Shim):
            raise TypeError(f"compat_shims: expected an Alias, Fallback, Adapt or Explain, not {shim!r}")
        if "." not in shim.id:
            raise ValueError(f"compat_shims: {shim.id!r} must start with its package, as in 'library.old_name'")
    for shim in reversed(shims):
        name = full_name(shim)
        library = state.library_of(name)
        if library is None:
            root = name.partition(".")[0]
            state.add_library(Library(root, root))
        else:
            # Somebody now wants more of this library than its few watched modules.
            library.on_demand = None
        _add(shim, first=True)
    state.clear_caches()


def entries(kind: Type[Entry]) -> List[Entry]:
    """For any kind but those in `FOR_MISSING_NAMES`, which are kept by name."""
    return _by_type.get(kind, [])


def in_order(shims: Iterable[Entry], subject: Callable[[Entry], str]) -> List[Entry]:
    """As the Order entries have it. What they do not list comes first, and of that the latest."""
    places = {(each.subject, id): place for each in entries(Order) for place, id in enumerate(each.ids)}
    return sorted(reversed(list(shims)), key=lambda shim: places.get((subject(shim), shim.id), -1))  # type: ignore[attr-defined]


def adapts_in(library: Library) -> List[Adapt]:
    return list(_by_owner.get(library, ()))


def parents_in(library: Library) -> List[str]:
    return list(_parents.get(library, ()))


def all_shims() -> List[Shim]:
    return [entry for entry in list(_entries.values()) if isinstance(entry, Shim)]


@lru_cache(maxsize=None)
def by_id(shim_id: str) -> Shim:
    """Among the libraries that are loaded."""
    return next(shim for shim in all_shims() if shim.id == shim_id)


@lru_cache(maxsize=None)
def full_name(shim: Shim) -> str:
    return names.in_full(shim.id)


@lru_cache(maxsize=None)
def library_of(shim: Shim) -> Library:
    """The library whose versions the shim speaks of."""
    library = state.libraries[shim.library] if shim.library else state.library_of(full_name(shim))
    if library is None:
        raise LookupError(f"{shim.id} does not start with the name of a library")
    return library


def has_row(name: str) -> bool:
    return name in _by_name


def may_lack_names(module_name: str) -> bool:
    if module_name in containers:
        return True
    for rule in _rules_near(module_name):
        if rule.covers(module_name):
            return True
    return False


def concerns_own_code(module_name: str) -> bool:
    """Whether the library's own code may need the module patched, supplied or given a missing name."""
    is_named = module_name in _by_name or module_name in patches_before or module_name in patches_after
    return is_named or module_name in _serving_own


def concerns(module_name: str) -> bool:
    """Whether any entry could have to do with a module, be it there or not."""
    is_named = module_name in _by_name or module_name in patches_before or module_name in patches_after
    return is_named or module_name.startswith(names.written_otherwise) or may_lack_names(module_name)


def _rules_near(name: str) -> List[Rule]:
    """The rules that may cover a name, to judge by the module that it is in."""
    # Adding a rule replaces the cache, so an answer that another thread has outdated is not kept.
    parent, cache = name.rpartition(".")[0], _rules_by_parent
    if parent not in cache:
        cache[parent] = [each for each in _rules_near(parent) if each.may_cover_names_in(parent)]
    return cache[parent]


def declared_for(name: str) -> Iterator[Shim]:
    """The entries that might supply or explain a missing full name, in the order to try them."""
    yield from filter(_is_for_installed, _by_name.get(name, ()))
    for rule in _rules_near(name):
        if rule.covers(name):
            shim = _made_by_rules.get((rule, name), state.ABSENT)
            if shim is state.ABSENT:
                shim = _made_by_rules.setdefault((rule, name), rule.find(name))
            if shim is not None and _is_for_installed(shim):
                _rule_of[shim] = rule
                yield shim


def candidates(full_names: Iterable[str], as_module: bool = False) -> List[Shim]:
    """The selected entries for one thing that goes by several names. A row of its own comes before any rule.

    A name can have been both a module and a function; `as_module` says that it is being imported.
    """
    found = [shim for name in full_names for shim in declared_for(name) if is_selected(shim)]
    return sorted(
        found, key=lambda shim: (shim in _rule_of, isinstance(shim, Explain), isinstance(shim, Namespace) != as_module)
    )


def is_selected(shim: Shim, *other_names: str) -> bool:
    rule = [full_name(_rule_of[shim])] if shim in _rule_of else []
    return state.settings is not None and state.settings.selects(full_name(shim), *rule, *other_names)


def checked_id(word: str) -> str:
    """The full name for an ID or a prefix of IDs."""
    if not isinstance(word, str):
        raise settings.SettingError(f"compat_shims: an ID is a string, not {word!r}.")
    load_all()
    known = {full_name(shim) for shim in all_shims()}
    known.update(name for rule in entries(Scoped) for name in rule.names())
    known = {prefix for name in known for prefix in names.prefixes(name)}
    name = names.in_full(word.strip())
    if name not in known:
        raise settings.unknown("ID", word, known if name == word and "." in word else map(names.shortened, known))
    return name


def _is_for_installed(shim: Shim) -> bool:
    version = versions.installed(library_of(shim)) if shim.only_on else None
    return not version or versions.satisfies(version, shim.only_on)


def _read_topics(name: str) -> None:
    """A module or package with a `SHIMS` list is a topic. Any other package is a group of topics."""
    from compat_shims._engine import log

    with log.contained("the catalog file " + name):
        module = import_module(name)
        if not hasattr(module, "SHIMS") and hasattr(module, "__path__"):
            for entry in sorted(os.listdir(module.__path__[0])):
                stem, _, ending = entry.partition(".")
                is_code = ending == "py" or os.path.exists(os.path.join(module.__path__[0], entry, "__init__.py"))
                if is_code and stem[:1].isalpha() and stem != "shared":
                    _read_topics(f"{name}.{stem}")
        else:
            for entry in module.SHIMS:
                _add(entry)


def _add(entry: Any, first: bool = False) -> None:
    global _rules_by_parent
    if id(entry) in _entries:
        return
    if not isinstance(entry, (Shim, Clue, Implication, Spelling, Order, *advice.KINDS)):
        raise TypeError(f"not a catalog entry: {entry!r}")
    _entries[id(entry)] = entry
    if isinstance(entry, FOR_MISSING_NAMES):
        _add_missing_name(entry, first)
    else:
        for kind in type(entry).__mro__[:-1]:
            _by_type.setdefault(kind, []).append(entry)
        if isinstance(entry, Adapt):
            _by_owner.setdefault(state.library_of(names.in_full(entry.wraps)), []).append(entry)
        elif isinstance(entry, Patch):
            patches_before.setdefault(entry.before, []).append(entry)
            patches_after.setdefault(entry.after, []).append(entry)
        elif isinstance(entry, Rule):
            _rules_by_parent = {"": list(entries(Rule))}
        elif isinstance(entry, Spelling):
            names.add_spelling(entry)


def _add_missing_name(shim: Shim, first: bool) -> None:
    name = names.in_full(shim.id)
    if shim.serves_own:
        _serving_own.update(names.prefixes(name))
    if name in _by_name:
        _by_name[name].insert(0 if first else len(_by_name[name]), shim)
        return
    _by_name[name] = [shim]
    parent, _, attribute = name.rpartition(".")
    if parent in children:
        children[parent].add(attribute)
    elif parent:
        children.setdefault(parent, set()).add(attribute)
        _parents.setdefault(state.library_of(parent), []).append(parent)
        while parent and parent not in containers:
            containers.add(parent)
            parent = parent.rpartition(".")[0]
