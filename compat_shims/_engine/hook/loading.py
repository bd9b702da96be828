"""What is done as a library's modules load."""

import sys
from typing import Any, Dict, List, Set, Tuple

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.hook.module_hooks import watch_missing_names
from compat_shims._engine.model.changes import Patch
from compat_shims._engine.model.library import Library
from compat_shims._engine.model.missing_names import Rule
from compat_shims._engine.patching import arrivals, changes, class_members, meanings, wrapping
from compat_shims._engine.process import names, state, versions
from compat_shims._engine.reporting import log


class _Unfinished:
    """What waits for a library's import to get further."""

    def __init__(self) -> None:
        self.respelled_for: Dict[Library, None] = {}
        self.postponed: Dict[Library, List[str]] = {}
        self.unpatched: Dict[Library, List[Tuple[Patch, Any]]] = {}


class _CaughtUp(Set[Rule]):
    """The rules whose modules inside other libraries are watched."""


def _unfinished() -> _Unfinished:
    return state.kept(_Unfinished)


def may_load_unwatched(library: Library, name: str) -> bool:
    """For a module that the library imports itself. Most need nothing, and the rest seldom need it at once."""
    if not registry.concerns(name):
        return True
    other_names = names.public_names(name) if name.startswith(state.libraries.written_otherwise) else ()
    if registry.concerns_own_code(name) or any(map(registry.concerns_own_code, other_names)):
        return False
    _unfinished().postponed.setdefault(library, []).append(name)
    return True


def watch_postponed(library: Library) -> None:
    """Code that uses the library is about to run. A module that is still executing may yet replace itself."""
    for name in _unfinished().postponed.pop(library, ()):
        module = sys.modules.get(name)
        if getattr(getattr(module, "__dict__", {}).get("__spec__"), "_initializing", False):
            _unfinished().postponed.setdefault(library, []).append(name)
        elif not names.is_supplied(module):
            after_module(library, name, module, is_nested=True)


def before_module(library: Library, name: str) -> None:
    registry.load(library)
    for shim in registry.patches_before.get(name, ()):
        changes.apply(shim)


def after_module(library: Library, name: str, module: Any, is_nested: bool = False) -> None:
    """`is_nested` says that another module of the library is still executing."""
    if state.session.settings is None or not names.is_module(module):
        return
    public_names = names.of_module(module)
    for public in public_names:
        if public != name:
            known = state.session.respelled.setdefault(public, [])
            if not any(module is other for other in known):
                known.append(module)
                _unfinished().respelled_for[state.library_of(public) or library] = None
    if name in library.packages or any(map(registry.may_lack_names, public_names)):
        try:
            watch_missing_names(module, library)
        except Exception as error:
            log.failed("watching " + name, error)
    for each in (name, *public_names):
        for shim in registry.patches_after.get(each, ()):
            # Until the library has told its version, only slow metadata can.
            if is_nested and shim.versions:
                _unfinished().unpatched.setdefault(library, []).append((shim, module))
            else:
                changes.apply(shim, module)


def after_outermost_module(library: Library) -> None:
    watch_postponed(library)
    for shim, module in _unfinished().unpatched.pop(library, ()):
        changes.apply(shim, module)


def after_library(library: Library) -> None:
    """Runs each time an outermost import of the library ends, since parts of it may load much later."""
    if state.session.settings is None:
        return
    _watch_bundled_modules(library)
    # One library's import can load modules that go by another's names.
    for each in {
        library: None,
        **{other: None for other in list(_unfinished().respelled_for) if other in state.session.dated_libraries},
    }:
        _unfinished().respelled_for.pop(each, None)
        class_members.watch_classes(each)
        wrapping.wrap_due(each)
        meanings.bind_due(each)
    if library.catalog is None or versions.loaded(library) is not None:
        for shim in list(registry.entries(Patch)):
            if shim.runs_on_load and names.library_of(shim) is library:
                changes.apply(shim)
        arrivals.library_loaded(library)


def _watch_bundled_modules(library: Library) -> None:
    """A library's rules may cover a copy of it inside another, which can have loaded before its catalog did."""
    caught_up = state.answers(_CaughtUp)
    new = [rule for rule in registry.entries(Rule) if rule not in caught_up and names.library_of(rule) is library]
    caught_up.update(new)
    elsewhere = tuple(root for rule in new for root in rule.under if not library.owns(root))
    for name in [name for name in list(sys.modules) if name.startswith(elsewhere)] if elsewhere else ():
        owner = state.library_of(name)
        if owner is not None and any(rule.covers(name) for rule in new) and not names.is_supplied(sys.modules[name]):
            watch_missing_names(sys.modules[name], owner)


def catch_up(module_names: Dict[Library, List[str]]) -> None:
    for library in module_names:
        registry.load(library)
    for library, loaded in module_names.items():
        for name in loaded:
            if not names.is_supplied(sys.modules.get(name)):
                after_module(library, name, sys.modules.get(name))
    for library in module_names:
        after_library(library)
