"""Turning a catalog entry into the object that it promises."""

import sys
from contextlib import suppress
from threading import get_ident
from types import FrameType
from typing import Any, Iterable, List, Optional, Set, Tuple

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.changes import Meaning
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.errors import NotApplicable, Refusal, Unavailable
from compat_shims._engine.model.missing_names import Alias, Explain, Fallback, Namespace
from compat_shims._engine.patching import saved_names
from compat_shims._engine.patching.placeholders import placeholder_class
from compat_shims._engine.patching.supplied_modules import SuppliedModule
from compat_shims._engine.process import names, references, state
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.reporting import log


class _Making(Set[Tuple[int, Shim]]):
    """The entries that each thread is in the middle of making."""


def implementation(reference: Any) -> Any:
    """What an entry gives: its own implementation, or what a library's dotted name leads to."""
    is_dotted_name = isinstance(reference, str) and ":" not in reference
    return resolve(reference) if is_dotted_name else references.load(reference)


def resolve(name: str) -> Any:
    """The object with a dotted name, importing and shimming as needed; `NotApplicable` if there is none."""
    root, *parts = names.in_full(name).split(".")
    value = references.import_if_there(root)
    path = root
    for part in parts:
        if value is ABSENT:
            break
        owner, value = value, references.real_attribute(value, part)
        # A star import can leave some other module under a subpackage's name.
        if value is ABSENT and sys.modules.get(path, owner) is not owner:
            owner = sys.modules[path]
            value = references.real_attribute(owner, part)
        path += "." + part
        if value is ABSENT and names.is_module(owner):
            value = first_supplied(names.child_names(owner, part), None, as_target=True)
    if value is ABSENT:
        raise NotApplicable(name)
    return value


def first_supplied(
    full_names: List[str],
    frame: Optional[FrameType],
    *,
    own_code: bool = False,
    as_target: bool = False,
    as_module: bool = False,
) -> Any:
    """What the catalog has for a missing name, logged, or ABSENT. `Unavailable` carries words for the error."""
    for library in filter(None, map(state.library_of, full_names)):
        registry.load(library)
    shims = [shim for shim in registry.candidates(full_names, as_module) if shim.serves_own or not own_code]
    for shim in shims:
        if isinstance(shim, Explain):
            if as_target and shim.added:
                # A name that is not there yet is simply no target.
                return ABSENT
            raise Unavailable(log.explanation(shim) if as_target else log.explained(shim, frame))
        try:
            value, using = make(shim)
            # A step on the way to an alias's target is part of that one patch, unless it is less than exact.
            if not as_target or shim.fidelity != "exact":
                log.patched(shim, frame, using=using)
        except NotApplicable:
            continue
        except Refusal as refusal:
            raise Unavailable(str(refusal)) from None
        except Unavailable as cause:
            raise Unavailable(log.explained(shim, frame, str(cause))) from None
        except Exception as error:
            log.failed("the shim for " + shim.id, error)
            return ABSENT
        return value
    for name in () if own_code else full_names:
        if has_members(name):
            return _module(name, ())
    return ABSENT


def has_members(name: str) -> bool:
    """Whether a missing module is only the way to names that the catalog has."""
    if name not in registry.containers or state.session.settings is None or any(registry.declared_for(name)):
        return False
    only = state.session.settings.only
    return state.session.settings.selects(name) or any(each.startswith(name + ".") for each in only or ())


def made(shim: Shim) -> Any:
    """A shim's object, with nothing logged."""
    return make(shim)[0]


def forget_aliases() -> None:
    for shim in list(registry.made):
        if isinstance(shim, Alias):
            registry.made.pop(shim, None)


def make(shim: Shim) -> Tuple[Any, str]:
    """A shim's object, and what the log says that we are using."""
    if shim not in registry.made:
        # Aliases for the two directions of one rename lead to each other.
        key, making = (get_ident(), shim), state.kept(_Making)
        if key in making:
            raise NotApplicable(shim.id)
        making.add(key)
        try:
            registry.made.setdefault(shim, _build(shim))
        finally:
            making.remove(key)
    return registry.made[shim]


def _build(shim: Shim) -> Tuple[Any, str]:
    name = names.full_name(shim)
    if isinstance(shim, Namespace):
        sources = list(_existing(shim.sources))
        if shim.sources and not sources:
            raise NotApplicable(shim.id)
        using = ", ".join(source for source, _ in sources if ":" not in source)
        return _module(name, [module for _, module in sources]), using
    if isinstance(shim, Alias):
        for using, value in _existing(shim.to):
            return (_module(name, [value]) if names.is_module(value) and name in registry.containers else value), using
        raise NotApplicable(shim.id)
    assert isinstance(shim, Fallback)
    if shim.use is None and shim.build is None:
        return placeholder_class(shim), "a stand-in that raises if used"
    value = implementation(shim.build)() if shim.build else implementation(shim.use)
    saved_homes.take_in(value, name)
    return (_module(name, [value]) if names.is_module(value) else value), "our own implementation"


def _existing(references: Iterable[str]) -> Iterable[Tuple[str, Any]]:
    """If none can be had, and there is a reason to give for one, that is raised."""
    causes, is_any_found = [], False
    for reference in references:
        try:
            yield reference, implementation(reference)
            is_any_found = True
        except NotApplicable:
            continue
        except Unavailable as cause:
            causes.append(cause)
    if causes and not is_any_found:
        raise causes[0]


def _module(name: str, sources: Iterable[Any]) -> SuppliedModule:
    modules = list(sources)
    for source in (each for each in modules if names.is_private(each.__name__)):
        for attribute in _offered_by(source):
            saved_homes.take_in(vars(source).get(attribute), f"{name}.{attribute}")
    return registry.supplied_modules.setdefault(
        (name, *map(id, modules)), SuppliedModule(name, modules, first_supplied)
    )


def _offered_by(source: Any) -> List[str]:
    own = (name for name, value in list(vars(source).items()) if getattr(value, "__module__", "") == source.__name__)
    return vars(source).get("__all__") or [name for name in own if not name.startswith("_")]


def stand_in(module: str, attribute: str) -> Any:
    """What a saved file means by one of our names, whatever the settings and the age of the code that loads it."""
    name = f"{module}.{attribute}"
    registry.load_all()
    meanings = (each for each in registry.entries(Meaning) if names.full_name(each) == name)
    for shim in (*meanings, *registry.declared_for(name), *registry.declared_for(module)):
        with suppress(NotApplicable):
            if isinstance(shim, Meaning):
                return implementation(shim.use)
            if names.full_name(shim) == name and not isinstance(shim, Explain):
                return made(shim)
            for source in getattr(made(shim), "__sources__", ()) if not isinstance(shim, Explain) else ():
                if names.is_private(source.__name__) and attribute in _offered_by(source):
                    return getattr(source, attribute)
    # The installed version may have what the writer's lacked.
    with suppress(NotApplicable):
        if state.library_of(name) and not attribute.startswith("_"):
            return resolve(name)
    raise AttributeError(f"compat_shims has no {name} for the installed versions")


saved_homes = saved_names.Homes(saved_names.PACKAGE, stand_in)
