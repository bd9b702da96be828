"""The frames of ours that stand between working code and its library.

The folder's name matters: `warnings` looks through frames from a file with both "importlib" and "_bootstrap" in its
path, so a library's warnings keep the file, line and module that they have without us.
"""

import sys

from compat_shims._engine import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any, Callable, Optional

    from compat_shims._engine.finder import Observer
    from compat_shims._engine.model.library import Library


class WatchingLoader:
    """Stands in for the real loader until the module executes, and then puts it back."""

    def __init__(self, spec: "ModuleSpec", observer: "Observer") -> None:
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
    if not isinstance(error, Exception) or not name.endswith(state.generated_endings):
        return False
    from compat_shims._engine import changes

    return changes.rescue(name, module, error)


class MissingNameHook:
    """A module `__getattr__` that asks the module's own first."""

    __slots__ = ("_library", "_real_hook", "watches")

    def __init__(self, module: "Any", library: "Library", real_hook: "Optional[Callable[[str], Any]]") -> None:
        self.watches, self._library, self._real_hook = module, library, real_hook

    def __call__(self, name: str) -> "Any":
        # Every `from a import b` asks this. Only `import a.b` would give up for want of it.
        is_idle = name == "__path__" and sys._getframe(1).f_code.co_name != "_find_and_load_unlocked"
        if is_idle and self._real_hook is None:
            raise AttributeError(f"module {self.watches.__name__!r} has no attribute '__path__'")
        try:
            try:
                if self._real_hook is not None:
                    return self._real_hook(name)
                raise AttributeError(f"module {vars(self.watches).get('__name__')!r} has no attribute {name!r}")
            except AttributeError as error:
                if state.settings is None or (name[:2] == "__" and name not in ("__all__", "__path__")):
                    raise
                if is_idle or sys._getframe(1).f_code.co_name == "_handle_fromlist":
                    raise
                failure = error
            from compat_shims._engine import serving

            return serving.missing_attribute(self.watches, self._library, name, failure, sys._getframe(1))
        except (AttributeError, ImportError) as error:
            drop_our_frame(error)
            raise


def drop_our_frame(error: BaseException) -> None:
    """Takes effect at a bare `raise`, from Python 3.11 on."""
    traceback = error.__traceback__
    while traceback is not None and traceback.tb_frame.f_globals.get("__name__", "").startswith(
        "compat_shims._engine."
    ):
        traceback = traceback.tb_next
    error.__traceback__ = traceback
