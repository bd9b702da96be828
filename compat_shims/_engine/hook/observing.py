"""Hearing of a module's execution, without a trace in the module."""

import sys

from compat_shims._engine.model.errors import drop_our_frame
from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any


class Observer:
    """Hears of one module's execution."""

    def starting(self) -> None:
        pass

    def finished(self, module: "Any") -> None:
        pass

    def failed(self, error: BaseException) -> None:
        pass


def watch(spec: "ModuleSpec", observer: Observer) -> "ModuleSpec":
    if spec.loader is None or hasattr(spec.loader, "exec_module"):
        spec.loader = WatchingLoader(spec, observer)  # type: ignore[assignment]
    return spec


class WatchingLoader:
    """Stands in for the real loader until the module executes, and then puts it back."""

    def __init__(self, spec: "ModuleSpec", observer: Observer) -> None:
        self._spec = spec
        self._real: Any = spec.loader
        self._observer = observer

    def __getattr__(self, name: str) -> "Any":
        return getattr(object.__getattribute__(self, "_real"), name)

    @property  # type: ignore[misc]
    def __class__(self) -> "Any":
        return type(self._real)

    def create_module(self, spec: "ModuleSpec") -> "Any":
        if self._real is not None:
            return self._real.create_module(spec)
        # A namespace package has no loader and no code, so this is our only turn.
        spec.loader = None
        module = type(sys)(spec.name)
        self._observer.starting()
        self._observer.finished(module)
        return module

    def exec_module(self, module: "Any") -> None:
        if self._spec.loader is self:  # type: ignore[comparison-overlap]
            self._spec.loader = self._real
        if getattr(module, "__loader__", None) is self:
            module.__loader__ = self._real
        self._observer.starting()
        try:
            if self._real is not None:
                self._real.exec_module(module)
        except BaseException as error:
            if not _is_rescued(self._spec.name, module, error):
                self._observer.failed(error)
                drop_our_frame(error)
                raise
        # The module may have replaced itself.
        self._observer.finished(sys.modules.get(self._spec.name, module))


def _is_rescued(name: str, module: "Any", error: BaseException) -> bool:
    if not isinstance(error, Exception) or not name.endswith(state.libraries.generated_endings):
        return False
    from compat_shims._engine.patching import changes

    return changes.rescue(name, module, error)
