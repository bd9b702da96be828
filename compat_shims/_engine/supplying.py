"""Turning a catalog entry into the object that it promises."""

import sys
from importlib import import_module
from threading import get_ident
from types import FrameType
from typing import Any, Dict, Iterable, List, Optional, Set, Tuple

from compat_shims._engine import log, names, registry, state
from compat_shims._engine.model.errors import NotApplicable, Refusal, Unavailable
from compat_shims._engine.placeholders import placeholder_class
from compat_shims._engine.state import ABSENT
from compat_shims.shim import Alias, Explain, Fallback, Namespace, Shim

# Only aliases are ever forgotten: a stand-in class must stay the same class.
_made: Dict[Shim, Tuple[Any, str]] = {}
_making: Set[Tuple[int, Shim]] = set()


def implementation(reference: Any) -> Any:
    """The object for `"module:name"`; a leading dot means `_fallbacks`. Anything else stands for itself."""
    if not isinstance(reference, str):
        return reference
    module, colon, attribute = reference.partition(":")
    if not colon and not module.startswith("."):
        return resolve(reference)
    value = import_module(module, "compat_shims._fallbacks")
    for part in filter(None, attribute.split(".")):
        value = getattr(value, part)
    return value


def resolve(name: str) -> Any:
    """The object with a dotted name, importing and shimming as needed; `NotApplicable` if there is none."""
    root, *parts = names.in_full(name).split(".")
    value = _import_if_there(root)
    path = root
    for part in parts:
        if value is ABSENT:
            break
        owner, value = value, real_attribute(value, part)
        # A star import can leave some other module under a subpackage's name.
        if value is ABSENT and sys.modules.get(path, owner) is not owner:
            owner = sys.modules[path]
            value = real_attribute(owner, part)
        path += "." + part
        if value is ABSENT and names.is_module(owner):
            value = first_supplied(child_names(owner, part), None, as_target=True)
    if value is ABSENT:
        raise NotApplicable(name)
    return value


def real_attribute(owner: Any, attribute: str) -> Any:
    value = getattr(owner, attribute, ABSENT)
    if value is ABSENT and names.is_module(owner) and "__path__" in vars(owner) and not names.is_supplied(owner):
        # Importing by another of the package's names would run the module a second time.
        package = next((name for name in names.of_module(owner) if name in sys.modules), owner.__name__)
        return _import_if_there(f"{package}.{attribute}")
    return value


def child_names(module: Any, attribute: str) -> List[str]:
    return [f"{name}.{attribute}" for name in names.of_module(module)]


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
    if name not in registry.containers or state.settings is None or any(registry.declared_for(name)):
        return False
    only = state.settings.only
    return state.settings.selects(name) or any(each.startswith(name + ".") for each in only or ())


def made(shim: Shim) -> Any:
    """A shim's object, with nothing logged."""
    return make(shim)[0]


def forget_aliases() -> None:
    for shim in list(_made):
        if isinstance(shim, Alias):
            _made.pop(shim, None)


def make(shim: Shim) -> Tuple[Any, str]:
    """A shim's object, and what the log says that we are using."""
    if shim not in _made:
        # Aliases for the two directions of one rename lead to each other.
        key = (get_ident(), shim)
        if key in _making:
            raise NotApplicable(shim.id)
        _making.add(key)
        try:
            _made.setdefault(shim, _build(shim))
        finally:
            _making.remove(key)
    return _made[shim]


def _build(shim: Shim) -> Tuple[Any, str]:
    name = registry.full_name(shim)
    if isinstance(shim, Namespace):
        sources = list(_existing(shim.sources))
        if shim.sources and not sources:
            raise NotApplicable(shim.id)
        using = ", ".join(source for source, _ in sources if ":" not in source and source[0] != ".")
        return _module(name, [module for _, module in sources]), using
    if isinstance(shim, Alias):
        for using, value in _existing(shim.to):
            return (_module(name, [value]) if names.is_module(value) and name in registry.containers else value), using
        raise NotApplicable(shim.id)
    assert isinstance(shim, Fallback)
    if shim.use is None and shim.build is None:
        return placeholder_class(shim), "a stand-in that raises if used"
    value = implementation(shim.build)() if shim.build else implementation(shim.use)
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


def _module(name: str, sources: Iterable[Any]) -> Any:
    from compat_shims._engine.supplied_modules import supplied_module

    return supplied_module(name, sources)


def _import_if_there(name: str) -> Any:
    try:
        return sys.modules.get(name) if names.is_supplied(sys.modules.get(name)) else import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return ABSENT
