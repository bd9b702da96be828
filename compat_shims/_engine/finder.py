"""The import hook. It lets the real finders answer, watches what they load, and steps in when they find nothing."""

import sys
from _thread import get_ident

from compat_shims._engine import hosts, state
from compat_shims._engine.importlib_bootstrap import WatchingLoader
from compat_shims._engine.module_hooks import watch_missing_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any, Dict, List, Optional, Set, Tuple

    from compat_shims._engine.model.library import Library

# For each thread, the libraries whose modules it is executing, outermost first.
_importing: "Dict[int, List[Library]]" = {}
_waiting: "Dict[int, Dict[Library, None]]" = {}
_loading_module: "Any" = None


class Finder:
    def __init__(self) -> None:
        # Other hooks search sys.meta_path too, and would come back here for ever.
        self._asking: Set[Tuple[int, str]] = set()

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Optional[ModuleSpec]":
        library = state.library_of(name)
        if library is not None and target is None and _is_routine_part(name, library):
            return None
        watched = library is not None or name in hosts.WATCHERS or name.endswith(state.generated_endings)
        if not watched and (not state.dated_libraries or is_importing() or name.startswith("compat_shims.")):
            return None
        question = (get_ident(), name)
        if question in self._asking or state.settings is None:
            return None
        self._asking.add(question)
        try:
            spec = self._ask_the_others(name, path, target)
        finally:
            self._asking.discard(question)

        if library is not None and (spec is None or target is not None):
            from compat_shims._engine import serving

            if spec is None:
                return serving.missing_module(name, library, sys._getframe(1))
            serving.forget_served()
        if spec is None:
            return None
        if state.dated_libraries and not is_importing():
            from compat_shims._engine.eras import arrivals

            arrivals.module_found(spec, sys._getframe(1))
        if library is None:
            return _watch(spec, _Host(name) if name in hosts.WATCHERS else Observer()) if watched else spec
        if _sleeps(library, name):
            return spec if name.startswith(library.private or "") else _watch(spec, _OnDemandModule(library, name))
        if library.on_demand is None:
            return _watch(spec, _LibraryModule(library, spec)) if library.owns(name) else spec
        is_listed = name in library.on_demand or name in library.class_modules
        return _watch(spec, _OnDemandModule(library, name)) if is_listed else spec

    def _ask_the_others(self, name: str, path: "Any", target: "Any") -> "Optional[ModuleSpec]":
        for finder in list(sys.meta_path):
            if finder is not self and hasattr(finder, "find_spec"):
                spec = finder.find_spec(name, path, target)
                if spec is not None:
                    return spec
        return None


def is_importing(library: "Optional[Library]" = None) -> bool:
    """Whether this thread is in the middle of importing the library, or any library."""
    stack = _importing.get(get_ident(), ())
    return bool(stack) if library is None else library in stack


def _sleeps(library: "Library", name: str) -> bool:
    if library.private and name == library.name and library not in state.sleeping_libraries:
        if any(each.name in library.kept_current for each in _importing.get(get_ident(), ())):
            state.sleeping_libraries.append(library)
    return library in state.sleeping_libraries


def wake(library: "Library") -> None:
    """From here on, it is as if the library had been imported before us."""
    if library in state.sleeping_libraries:
        state.sleeping_libraries[:] = [each for each in state.sleeping_libraries if each is not library]
        _loading().catch_up({library: list(filter(library.owns, list(sys.modules)))})


def _is_routine_part(name: str, library: "Library") -> bool:
    """Whether this is one of the thousands of modules that a library imports for itself, and can be left to it."""
    stack = _importing.get(get_ident())
    if not stack or name.endswith(state.generated_endings):
        return False
    if library in state.sleeping_libraries:
        return name.startswith(library.private or "")
    return stack[-1] is library and name not in library.packages and _loading().may_load_unwatched(library, name)


def _loading() -> "Any":
    """An import statement is slow enough to count, when it runs for each module of a library."""
    global _loading_module
    if _loading_module is None:
        from compat_shims._engine import loading

        _loading_module = loading
    return _loading_module


def watch_loaded_modules() -> None:
    """Catch up with whatever was imported before us."""
    found: Dict[Library, List[str]] = {}
    for name in list(sys.modules):
        library = state.library_of(name)
        if library is None or sys.modules.get(name) is None:
            continue
        if library.on_demand is None and library.owns(name):
            found.setdefault(library, []).append(name)
        elif name in (library.on_demand or ()) or name in library.class_modules:
            _OnDemandModule(library, name).finished(sys.modules[name])
    if found:
        _loading().catch_up(found)


def _watch(spec: "ModuleSpec", observer: "Observer") -> "ModuleSpec":
    if spec.loader is None or hasattr(spec.loader, "exec_module"):
        spec.loader = WatchingLoader(spec, observer)  # type: ignore[assignment]
    return spec


class Observer:
    """Hears of one module's execution."""

    def starting(self) -> None:
        pass

    def finished(self, module: "Any") -> None:
        pass

    def failed(self, error: BaseException) -> None:
        pass


class _Host(Observer):
    def __init__(self, name: str) -> None:
        self.name = name

    def finished(self, module: "Any") -> None:
        hosts.watch(self.name)


class _OnDemandModule(Observer):
    def __init__(self, library: "Library", name: str) -> None:
        self.library = library
        self.name = name

    def finished(self, module: "Any") -> None:
        if self.name in self.library.class_modules:
            from compat_shims._engine import class_members, registry

            registry.load(self.library)
            class_members.watch_classes(self.library)
        else:
            watch_missing_names(module, self.library)


class _LibraryModule(Observer):
    def __init__(self, library: "Library", spec: "ModuleSpec") -> None:
        self.loading = _loading()
        self.library = library
        self.spec = spec
        self.records_before = 0

    def starting(self) -> None:
        self.loading.before_module(self.library, self.spec.name)
        self.records_before = len(state.records)
        stack = _importing.setdefault(get_ident(), [])
        if stack and stack[-1].name in self.library.kept_current:
            self.loading.watch_postponed(stack[-1])
        stack.append(self.library)

    def finished(self, module: "Any") -> None:
        self._leave()
        if self.spec.name == self.library.name and len(state.records) > self.records_before:
            from compat_shims._engine import diagnosis

            diagnosis.refuse_mended_import(self.library, self.spec)
        is_nested = is_importing(self.library)
        self.loading.after_module(self.library, self.spec.name, module, is_nested)
        if not is_nested:
            self.loading.after_outermost_module(self.library)
            self._settle()

    def _settle(self) -> None:
        """A library that another keeps current needs no shims for that one's sake, so it can wait for it to end."""
        waiting = _waiting.setdefault(get_ident(), {})
        waiting[self.library] = None
        stack = _importing.get(get_ident(), ())
        is_dependency = self.library.name in stack[-1].kept_current if stack else False
        if not is_dependency:
            for library in [each for each in waiting if each not in stack]:
                del waiting[library]
                self.loading.after_library(library)

    def failed(self, error: BaseException) -> None:
        self._leave()
        if isinstance(error, Exception) and not is_importing(self.library):
            self.loading.after_outermost_module(self.library)
            from compat_shims._engine import diagnosis

            diagnosis.explain_failed_import(self.library, self.spec, error)

    def _leave(self) -> None:
        stack = _importing[get_ident()]
        stack.pop()
        if not stack:
            del _importing[get_ident()]
