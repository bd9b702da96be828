"""Deciding which Adapt entries are due, and wrapping their functions in place."""

from functools import lru_cache
from typing import Any

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import running
from compat_shims._engine.model.changes import Adapt
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import names, state, versions
from compat_shims._engine.reporting import log


def wrap_due(library: Library) -> None:
    for shim in registry.adapts_in(library):
        _wrap_if_due(shim)


def wrap_followers_of(shim_id: str) -> None:
    for shim in list(registry.entries(Adapt)):
        if shim_id in (shim.armed_by, shim.or_after):
            _wrap_if_due(shim)


def wrap_all(shim: Adapt) -> None:
    parent, _, attribute = names.in_full(shim.wraps).rpartition(".")
    for owner in names.peek_all(parent):
        _wrap(owner, attribute, shim)


def is_ours(function: Any) -> bool:
    """The type is asked first, because a mock has every attribute."""
    return hasattr(type(function), "__bound_function_wrapper__") and hasattr(function, "_self_steps")


def unwrapped(value: Any) -> Any:
    while is_ours(value):
        value = value.__wrapped__
    return value


def _wrap_if_due(shim: Adapt) -> None:
    if shim.armed_by and shim.armed_by not in state.session.used_ids:
        return
    with log.contained("the shim for " + shim.id):
        library = names.library_of(shim)
        waits_for_old_code = shim.for_old_code and shim.or_after not in state.session.used_ids
        if waits_for_old_code and not running.any_code_may_precede(library, shim.changed):
            return
        parent, _, attribute = names.in_full(shim.wraps).rpartition(".")
        owners = names.peek_all(parent)
        selected = registry.is_selected(shim, *filter(None, [shim.armed_by]))
        if owners and selected and versions.in_range(library, shim.versions):
            for owner in owners:
                _wrap(owner, attribute, shim)


def _wrap(owner: Any, attribute: str, shim: Adapt) -> None:
    holders = owner.__mro__ if isinstance(owner, type) else [owner]
    target: Any = next((vars(holder)[attribute] for holder in holders if attribute in vars(holder)), None)
    if isinstance(target, type):
        # Wrapping the class itself would break isinstance, subclassing and saved models.
        _wrap(target, "__init__", shim)
    elif callable(target) or type(target) in (classmethod, staticmethod):
        _wrappers().add_step(owner, attribute, target, shim)
    elif target is None and shim.silent and shim.for_old_code and isinstance(owner, type) and attribute[:1] == "_":
        # Nothing else would show that old code goes without its meaning.
        raise LookupError(f"the installed {names.library_of(shim).title} has no {owner.__name__}.{attribute}")


@lru_cache(maxsize=None)
def _wrappers() -> Any:
    """wrapt is slow to import, and most libraries need nothing wrapped."""
    from compat_shims._engine.patching import wrappers

    return wrappers
