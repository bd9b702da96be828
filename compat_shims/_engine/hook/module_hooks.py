"""The hooks by which a module or an object tells us of a name that it lacks."""

import sys

from compat_shims._engine.model.errors import drop_our_frame
from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Optional

    from compat_shims._engine.model.library import Library

ModuleType = type(sys)


def innermost(module: "Any", library: "Library") -> "Any":
    while library.inner_module and library.inner_module in vars(module):
        module = vars(module)[library.inner_module]
    return module


def watch_missing_names(module: "Any", library: "Library") -> None:
    if not isinstance(module, ModuleType):
        return
    # Wrappers cache what they find in themselves, and pass what they lack to the innermost module.
    module = innermost(module, library)
    if sys.version_info >= (3, 7) and not hasattr(type(module), "__getattr__"):
        real_hook = vars(module).get("__getattr__")
        if getattr(real_hook, "watches", None) is not module:
            state.session.journal.set(module, "__getattr__", MissingNameHook(module, library, real_hook))
    elif not getattr(getattr(type(module), "__getattr__", None), "watches", None):
        from compat_shims._engine.patching.module_classes import own_class

        real_hook = module.__getattr__ if hasattr(type(module), "__getattr__") else None
        own_class(module).__getattr__ = staticmethod(MissingNameHook(module, library, real_hook))


def watch_missing_methods(cls: "Any", full_name: str, library: "Library") -> None:
    """Unlike a descriptor for each name, this needs no catalog, and shows nothing to code that lists the class."""

    def __getattr__(self: "Any", name: str) -> "Any":
        try:
            try:
                # A mixin may have a hook of its own. Without one, the failed lookup is repeated for its error.
                return getattr(super(cls, self), "__getattr__", super(cls, self).__getattribute__)(name)
            except AttributeError as error:
                if name.startswith("_") or sys._getframe(1).f_globals.get("__name__") == cls.__module__:
                    raise
                failure = error
            from compat_shims._engine.patching import serving

            return serving.serve([f"{full_name}.{name}"], library, failure, sys._getframe(1)).__get__(self)
        except AttributeError as error:
            drop_our_frame(error)
            raise

    if "__getattr__" not in vars(cls):
        state.session.journal.set(cls, "__getattr__", __getattr__)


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
                if state.session.settings is None or (name[:2] == "__" and name not in self._library.special_names):
                    raise
                if is_idle or sys._getframe(1).f_code.co_name == "_handle_fromlist":
                    raise
                failure = error
            from compat_shims._engine.patching import serving

            return serving.missing_attribute(self.watches, self._library, name, failure, sys._getframe(1))
        except (AttributeError, ImportError) as error:
            drop_our_frame(error)
            raise
