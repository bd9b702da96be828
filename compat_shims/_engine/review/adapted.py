"""The Adapt entries that hold for the installed versions, by what they wrap."""

import sys
from typing import Any, Dict, List

from compat_shims._engine import names, registry, state, versions, wrapping
from compat_shims.shim import Adapt

_by_target: Dict[int, List[Adapt]] = {}
_by_method: Dict[str, List[Adapt]] = {}
_modules_seen = 0
_placed: Dict[Adapt, List[Any]] = {}


def refresh() -> None:
    """Take in the entries of whatever has been loaded since."""
    global _modules_seen
    if _modules_seen == len(sys.modules):
        return
    _modules_seen = len(sys.modules)
    for shim in registry.entries(Adapt):
        if shim in _placed or shim.armed_by:
            continue
        parent, _, attribute = names.in_full(shim.wraps).rpartition(".")
        owners = names.peek_all(parent)
        if not owners or not versions.in_range(registry.library_of(shim), shim.versions):
            continue
        is_method = isinstance(owners[0], type) and attribute != "__init__"
        targets = owners if attribute == "__init__" else [getattr(each, attribute, state.ABSENT) for each in owners]
        _placed[shim] = [wrapping.unwrapped(target) for target in targets]
        for target in _placed[shim]:
            _by_target.setdefault(id(target), []).append(shim)
        if is_method:
            _by_method.setdefault(attribute, []).append(shim)


def for_target(value: Any) -> List[Adapt]:
    targets = value.__mro__ if isinstance(value, type) else [wrapping.unwrapped(value)]
    found = (shim for target in targets if target is not state.ABSENT for shim in _by_target.get(id(target), ()))
    return list(dict.fromkeys(found))


def for_method(name: str) -> List[Adapt]:
    return _by_method.get(name, [])
