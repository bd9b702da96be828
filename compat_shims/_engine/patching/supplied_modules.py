"""Modules that exist only because we supply them."""

import sys
from types import ModuleType
from typing import Any, Callable, List, Optional

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import running
from compat_shims._engine.model.errors import Unavailable, amended
from compat_shims._engine.patching.module_classes import by_name
from compat_shims._engine.process import frames, names, references, state
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.syntax import sources


class SuppliedModule(ModuleType):
    """Has the catalog's names below its own, then those of its sources. Unlike a real module, it answers probes.

    `supply(full_names, frame)` gives what the catalog has for a name.
    """

    __reduce__ = by_name

    def __init__(
        self, name: str, modules: List[Any], supply: Callable[..., Any], public_names: Optional[List[str]] = None
    ) -> None:
        super().__init__(name, f"{name}, supplied by compat_shims.")
        self.__path__ = []
        self.__public_names__ = public_names or [name]
        self.__sources__ = modules
        self.__supply__ = supply

    def __getattr__(self, attribute: str) -> Any:
        frame = frames.past_forwarders(sys._getframe(1), attribute)
        if attribute == "__all__":
            return self._exported(frame)
        error: Exception = AttributeError(f"module {self.__name__!r} has no attribute {attribute!r}")
        if attribute.startswith("__") or state.session.settings is None:
            raise error
        own_names = names.child_names(self, attribute)
        try:
            leads_to_rows = any(name in registry.containers for name in own_names) and not self._has_class(attribute)
            if leads_to_rows or any(map(registry.has_row, own_names)):
                value = self.__supply__(own_names, frame)
                if value is not ABSENT:
                    return value
            for source in self.__sources__:
                if _offers(source, attribute):
                    # Asked from this frame, a name with an old meaning takes the meaning of our caller.
                    return getattr(source, attribute)
            source_names = [name for source in self.__sources__ for name in names.child_names(source, attribute)]
            value = self.__supply__(own_names + source_names, frame)
        except Unavailable as cause:
            raise error_for(frame, error, str(cause)) from None
        if value is ABSENT:
            raise error
        return value

    def __dir__(self) -> List[str]:
        return sorted({*vars(self), *self._source_names()})

    def _source_names(self) -> List[str]:
        listed = (getattr(source, "__all__", None) or dir(source) for source in self.__sources__)
        return [name for each in listed for name in each if not name.startswith("_")]

    def _has_class(self, attribute: str) -> bool:
        """Rows for the members of a class do not make it a module for us to supply."""
        return any(issubclass(type(references.real_attribute(each, attribute)), type) for each in self.__sources__)

    def _exported(self, frame: Any) -> List[str]:
        modules = [self, *self.__sources__]
        return sorted({*self._source_names(), *(name for each in modules for name in wanted_by_star(each, frame))})


def wanted_by_star(module: Any, frame: Any) -> List[str]:
    """The missing names that a file goes on to use after `from module import *`."""
    user = frames.outside(frame)
    facts = sources.facts_of(user.f_code.co_filename) if user else None
    if user is None or facts is None:
        return []
    # Only the very module counts: tf.keras.layers also goes by keras.layers, and has names that the latter lacks.
    given = [getattr(sys.modules.get(star), "__dict__", {}) for star in facts.scope.star_imports]
    unbound = sorted(facts.unbound.difference(user.f_globals, *given))
    found = {name: registry.candidates(names.child_names(module, name)) for name in unbound}
    # What is no sign of old code may well come from one of the program's own star imports.
    has_other_stars = not all(map(state.library_of, facts.scope.star_imports))
    library = state.library_of(names.of_module(module)[0])
    is_sure = not has_other_stars or (library is not None and running.era_at(user, library).is_mismatched())
    usable = {name: shims[0] for name, shims in found.items() if shims and shims[0].kind != "explain"}
    return [name for name, shim in usable.items() if is_sure or shim.dates_code]


def error_for(frame: Any, error: Exception, text: str) -> Exception:
    """`from a import b` would swallow an AttributeError, and our words with it."""
    if frames.instruction(frame) == "IMPORT_FROM":
        error = ImportError(str(error))
    return amended(error, text)


def _offers(source: Any, attribute: str) -> bool:
    if source.__name__.startswith("compat_shims.") and hasattr(source, "__all__"):
        return attribute in source.__all__
    return references.real_attribute(source, attribute) is not ABSENT
