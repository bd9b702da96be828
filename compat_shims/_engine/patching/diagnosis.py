"""Asking whether an installation is damaged or hidden, which is too slow to do before something has failed."""

import sys
from importlib.machinery import ModuleSpec
from typing import Dict, Optional

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.errors import Unavailable, amended
from compat_shims._engine.model.library import Library
from compat_shims._engine.model.missing_names import Diagnosis
from compat_shims._engine.patching import supplying
from compat_shims._engine.process import names, state, versions
from compat_shims._engine.reporting import log


class _Damage(Dict[object, Optional[str]]):
    """What is wrong at each location that has been examined."""


def expects_missing(shim: Shim) -> bool:
    """Whether the running version is known to lack the name, so that its absence is no sign of damage."""
    version = versions.loaded(names.library_of(shim))
    return not version or versions.lacks(version, shim.added, shim.removed)


def damage_to(library: Library, spec: Optional[ModuleSpec] = None) -> Optional[str]:
    spec = spec or getattr(sys.modules.get(library.name), "__dict__", {}).get("__spec__")
    if spec is None:
        return None
    location = spec.origin if spec.has_location else next(iter(spec.submodule_search_locations or ()), None)
    found = state.answers(_Damage)
    if location not in found:
        found[location] = None
        for shim in registry.entries(Diagnosis):
            if location and names.library_of(shim) is library and registry.is_selected(shim):
                with log.contained("the shim for " + shim.id):
                    from compat_shims._engine.patching import damage

                    found[location] = supplying.implementation(shim.examine or damage.examine)(library, location)
    return found[location]


def raise_if_damaged(library: Library) -> None:
    damage = damage_to(library)
    if damage:
        raise Unavailable(damage)


def refuse_mended_import(library: Library, spec: ModuleSpec) -> None:
    """A library that needed patches to load may be a mix of two releases, which must not be helped to run."""
    damage = damage_to(library, spec)
    if damage:
        raise ImportError("compat_shims: " + damage, name=spec.name)


def explain_failed_import(library: Library, spec: ModuleSpec, error: Exception) -> None:
    damage = damage_to(library, spec if spec.name == library.name else None)
    if damage and damage not in str(amended(error, damage)):
        # This kind of error builds its text from something other than its arguments.
        raise ImportError("compat_shims: " + damage, name=spec.name) from error
