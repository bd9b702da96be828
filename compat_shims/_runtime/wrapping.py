"""Deciding which Adapt entries are due, and wrapping their functions in place."""

from typing import Any

from compat_shims._library import Library
from compat_shims._runtime import log, names, registry, state, versions
from compat_shims._runtime.eras import dating
from compat_shims.shim import Adapt


def wrap_due(library: Library) -> None:
    for shim in registry.adapts_in(library):
        _wrap_if_due(shim)


def wrap_followers_of(shim_id: str) -> None:
    for shim in list(registry.entries(Adapt)):
        if shim._armed_by == shim_id:
            _wrap_if_due(shim)


def is_ours(function: Any) -> bool:
    return hasattr(function, "_self_shim")


def unwrapped(value: Any) -> Any:
    while hasattr(type(value), "__bound_function_wrapper__") and is_ours(value):
        value = value.__wrapped__
    return value


def _wrap_if_due(shim: Adapt) -> None:
    if shim._armed_by and shim._armed_by not in state.used_ids:
        return
    with log.contained("the shim for " + shim.id):
        library = registry.library_of(shim)
        if shim._for_old_code and not dating.any_code_may_precede(library, shim.changed):
            return
        name = registry.full_name(shim)
        parent, _, attribute = name.rpartition(".")
        owners = names.peek_all(parent)
        selected = registry.is_selected(shim, *filter(None, [shim._armed_by]))
        if owners and selected and versions.in_range(library, shim.versions):
            for owner in owners:
                _wrap(owner, attribute, shim, name)


def _wrap(owner: Any, attribute: str, shim: Adapt, name: str) -> None:
    holders = owner.__mro__ if isinstance(owner, type) else [owner]
    target = next((vars(holder)[attribute] for holder in holders if attribute in vars(holder)), None)
    if isinstance(target, type):
        # Wrapping the class itself would break isinstance, subclassing and saved models.
        _wrap(target, "__init__", shim, name + ".__init__")
    elif callable(target) or isinstance(target, (classmethod, staticmethod)):
        from compat_shims._runtime.wrappers import Wrapper, is_wrapped_by

        if not is_wrapped_by(target, shim):
            state.set_attribute(owner, attribute, Wrapper(target, shim, name))
