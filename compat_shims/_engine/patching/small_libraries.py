"""Patches for the libraries that are watched on demand, which wait for code that is old in any library."""

from contextlib import suppress

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import running
from compat_shims._engine.dating.code import Code
from compat_shims._engine.model.changes import Patch
from compat_shims._engine.model.errors import NotApplicable
from compat_shims._engine.patching import supplying
from compat_shims._engine.patching.changes import Change
from compat_shims._engine.process import names, state, versions
from compat_shims._engine.reporting import log


def apply_if_old_in_one(code: Code) -> None:
    """For code that is stated or pinned to be for an old release of one of these libraries themselves."""
    for library in list(state.libraries.values()):
        if library.on_demand is not None and library.modern_since and versions.loaded(library):
            if any(era.is_old() for era in running.eras_known(code, library)[:1]):
                apply_beside(code)


def apply_beside(old_code: Code) -> None:
    for library in list(state.libraries.values()):
        if library.on_demand is not None and versions.loaded(library):
            registry.load(library)
    for shim in [each for each in registry.entries(Patch) if each.beside_old_code and registry.is_selected(each)]:
        library = names.library_of(shim)
        with log.contained("the shim for " + shim.id), suppress(NotApplicable):
            if versions.loaded(library) and versions.in_range(library, shim.versions):
                supplying.implementation(shim.apply)(Change(shim, None, old_code))
