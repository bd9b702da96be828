"""What happens once a real lookup has failed: serve the name, explain the error, or leave it as it is."""

import sys
from importlib.machinery import ModuleSpec
from types import FrameType
from typing import Any, Dict, List, Optional

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.errors import NotApplicable, Unavailable, amended
from compat_shims._engine.model.library import Library
from compat_shims._engine.model.missing_names import Explain
from compat_shims._engine.patching import arrivals, diagnosis, probes, supplying
from compat_shims._engine.patching.supplied_modules import error_for, wanted_by_star
from compat_shims._engine.patching.supplied_specs import spec_for
from compat_shims._engine.process import frames, names, state, versions
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.reporting import log


class _Served(Dict[Any, Any]):
    """Values by place in the code, so that a loop pays for the decision once. Each keeps its code object alive."""


def missing_attribute(module: Any, library: Library, attribute: str, error: Exception, frame: FrameType) -> Any:
    """The value to give, or else `error` raised."""
    frame = frames.past_forwarders(frame, attribute)
    if attribute == "__all__":
        return _names_for_star_import(module, library, error, frame)
    if attribute == "__path__":
        return _path_for_submodules(module, library, error, frame)
    return serve(names.child_names(module, attribute), library, error, frame)


def serve(full_names: List[str], library: Library, error: Exception, frame: FrameType) -> Any:
    served, place = state.answers(_Served), (id(frame.f_code), frame.f_lasti, full_names[0])
    if place in served:
        return served[place][0]
    value = ABSENT
    with log.contained("the lookup of " + full_names[0]):
        try:
            value = _decide(full_names, library, frame, is_import=False)
        except Unavailable as cause:
            error = error_for(frame, error, str(cause))
    if value is ABSENT:
        raise error
    if probes.is_plain_lookup(frame):
        served[place] = value, frame.f_code
    return value


def forget_served() -> None:
    """A reload replaces the objects that aliases have led to."""
    supplying.forget_aliases()
    state.answers(_Served).clear()


def missing_module(name: str, library: Library, import_frame: FrameType) -> Optional[ModuleSpec]:
    frame = probes.importer(import_frame)
    if frame is None or name in library.packages[:1]:
        return None
    parent_name, _, child = name.rpartition(".")
    parent: Any = sys.modules.get(parent_name)
    value, error = ABSENT, None
    with log.contained("the import of " + name):
        try:
            if names.is_supplied(parent):
                # On Python 3.15, getattr would start a pending lazy import of this very module again.
                value = vars(parent)[child] if child in vars(parent) else parent.__getattr__(child)
            else:
                value = _decide(names.child_names(parent, child) if parent else [name], library, frame, True)
        except AttributeError as failure:
            _, marker, text = str(failure).partition("compat_shims: ")
            if not names.is_supplied(parent):
                raise
            error = _not_found(name, text) if marker else None
        except Unavailable as cause:
            error = _not_found(name, str(cause))
    if error is not None:
        raise error
    return spec_for(name, value) if names.is_module(value) else None


def missing_variable(name: str, frame: Optional[FrameType]) -> Any:
    with log.contained("the lookup of " + name):
        if frame is not None and not frames.module_name(frame).endswith("_abc") and probes.wants_key(frame):
            try:
                return supplying.first_supplied([name], frame)
            except Unavailable:
                return ABSENT
    return ABSENT


def _decide(full_names: List[str], library: Library, frame: FrameType, is_import: bool) -> Any:
    if not is_import and not probes.may_want_attribute(frame):
        return ABSENT
    if library in state.session.sleeping and library.owns(frames.module_name(frame)):
        return ABSENT
    if library.on_demand is not None and not is_import and probes.is_a_package_asking(frame):
        return ABSENT
    state.session.wake(library)
    registry.load(library)
    # A module can have names in two libraries, and the code of either is its own.
    owners = [library, *filter(None, map(state.library_of, full_names))]
    own_code = any(owner.owns(frames.module_name(frame)) for owner in owners)
    is_plain = is_import or probes.is_plain_lookup(frame)
    if own_code and not is_plain and not probes.is_unpickling(frame):
        return ABSENT
    shims = [shim for shim in registry.candidates(full_names) if shim.serves_own or not own_code]
    known = bool(shims) or (not own_code and any(map(supplying.has_members, full_names)))
    if not known and (own_code or not is_plain):
        return ABSENT

    wanted = probes.wants_module(frame, library) if is_import else probes.wants_attribute(frame, library)
    if wanted and known and "." not in full_names[0] and library.version is None:
        try:
            supplying.resolve(library.name)
        except NotApplicable:
            return ABSENT
    if is_plain and not own_code:
        is_expected = known and all(map(diagnosis.expects_missing, shims))
        if versions.loaded(library) is None or (wanted and not is_expected):
            diagnosis.raise_if_damaged(library)
    if not wanted:
        if is_plain and shims and isinstance(shims[0], Explain):
            raise Unavailable(log.explanation(shims[0]))
        return ABSENT
    if known and not own_code:
        arrivals.name_missed(frame, shims[0] if shims and is_plain else None)
    return supplying.first_supplied(full_names, frame, own_code=own_code, as_module=is_import)


def _not_found(name: str, text: str) -> Exception:
    return amended(ModuleNotFoundError(f"No module named {name!r}", name=name), text)


def _names_for_star_import(module: Any, library: Library, error: Exception, frame: FrameType) -> List[str]:
    extra: List[str] = []
    if frames.instruction(frame) == "IMPORT_STAR" and not library.owns(frames.module_name(frame)):
        with log.contained("the star import of " + module.__name__):
            registry.load(library)
            extra = [name for name in wanted_by_star(module, frame) if name not in vars(module)]
    if not extra:
        raise error
    return [name for name in vars(module) if not name.startswith("_")] + extra


def _path_for_submodules(module: Any, library: Library, error: Exception, frame: FrameType) -> List[str]:
    registry.load(library)
    name = frame.f_locals["name"]
    if registry.candidates(names.child_names(module, name.rpartition(".")[2])):
        return []
    damage = diagnosis.damage_to(library) if versions.loaded(library) is None else None
    raise _not_found(name, damage) if damage else error
