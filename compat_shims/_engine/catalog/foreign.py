"""Entries from `register()` and from the entry-point group."""

from typing import Any, Iterable, List

from compat_shims._engine.catalog.registry import KINDS, registry
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import names, state


def add(entries: Iterable[Any]) -> None:
    """They come before the built-in ones. Nothing is added unless all are fit."""
    entries = list(entries)
    rows = [each for each in entries if isinstance(each, Library) and state.libraries.get(each.name) is not each]
    others = [each for each in entries if not isinstance(each, Library)]
    _check(rows, others)
    for library in rows:
        state.libraries.add(library)
    for entry in reversed(others):
        for name in _names_in(entry):
            owner, root = state.library_of(name) or state.libraries.get(name), name.partition(".")[0]
            if owner is None:
                state.libraries.add(Library(root, root))
            elif isinstance(entry, Shim) and owner not in entries:
                # Somebody now wants more of this library than its few watched modules.
                owner.on_demand = None
        registry.add(entry, first=True)
    state.session.forget_answers()


def _check(rows: List[Library], entries: List[Any]) -> None:
    for library in rows:
        if library.name in state.libraries:
            raise ValueError(f"compat_shims: the library {library.name!r} is known already, and takes shims as it is")
    supplied = {name for library in (*rows, *state.libraries.values()) for name in library.supplies + library.variables}
    for entry in entries:
        if not isinstance(entry, KINDS):
            raise TypeError(f"compat_shims: expected an entry from compat_shims.shim, such as an Alias, not {entry!r}")
        if isinstance(entry, Shim) and "." not in entry.id and entry.id not in supplied:
            raise ValueError(f"compat_shims: {entry.id!r} must start with its package, as in 'library.old_name'")


def _names_in(entry: Any) -> List[str]:
    """The libraries, or names in them, that an entry speaks of."""
    found = (getattr(entry, field, None) for field in ("id", "wraps", "library", "source", "made_by"))
    return [names.in_full(name) for name in found if name]
