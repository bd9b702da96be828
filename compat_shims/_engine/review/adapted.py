"""The Adapt entries that hold for the installed versions, by what they wrap."""

import sys
from typing import Any, Dict, List

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.changes import Adapt
from compat_shims._engine.model.library import Library
from compat_shims._engine.patching import wrapping
from compat_shims._engine.process import names, state, versions


class _Wrapped:
    def __init__(self) -> None:
        self.by_target: Dict[int, List[Adapt]] = {}
        self.by_method: Dict[str, List[Adapt]] = {}
        self.placed: Dict[Adapt, List[Any]] = {}
        self.modules_seen = 0


def refresh() -> None:
    """Take in the entries of whatever has been loaded since."""
    known = state.answers(_Wrapped)
    if known.modules_seen == len(sys.modules):
        return
    known.modules_seen = len(sys.modules)
    for shim in registry.entries(Adapt):
        if shim in known.placed or shim.armed_by or not _holds(names.library_of(shim), shim.versions):
            continue
        parent, _, attribute = names.in_full(shim.wraps).rpartition(".")
        owners = names.peek_all(parent)
        if not owners:
            continue
        is_method = isinstance(owners[0], type) and attribute != "__init__"
        targets = owners if attribute == "__init__" else [getattr(each, attribute, state.ABSENT) for each in owners]
        known.placed[shim] = [wrapping.unwrapped(target) for target in targets]
        for target in known.placed[shim]:
            known.by_target.setdefault(id(target), []).append(shim)
        if is_method:
            known.by_method.setdefault(attribute, []).append(shim)


def _holds(library: Library, specifiers: str) -> bool:
    return not specifiers or (versions.loaded(library) is not None and versions.in_range(library, specifiers))


def for_target(value: Any) -> List[Adapt]:
    targets = value.__mro__ if isinstance(value, type) else [wrapping.unwrapped(value)]
    known = state.answers(_Wrapped)
    found = (shim for target in targets if target is not state.ABSENT for shim in known.by_target.get(id(target), ()))
    return list(dict.fromkeys(found))


def for_method(name: str) -> List[Adapt]:
    return state.answers(_Wrapped).by_method.get(name, [])
