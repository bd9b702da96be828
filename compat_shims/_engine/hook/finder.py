"""The import hook. It lets the real finders answer, watches what they load, and steps in when they find nothing."""

import sys
from _thread import get_ident

from compat_shims._engine.hook import hosts
from compat_shims._engine.hook.module_hooks import watch_missing_methods, watch_missing_names
from compat_shims._engine.hook.observing import Observer, watch
from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any, Dict, List, Optional, Set, Tuple

    from compat_shims._engine.model.library import Library


class Finder:
    def __init__(self) -> None:
        # Other hooks search sys.meta_path too, and would come back here for ever.
        self._asking: Set[Tuple[int, str]] = set()
        # For each thread, the libraries whose modules it is executing, outermost first.
        self.importing: Dict[int, List[Library]] = {}
        self.waiting: Dict[int, Dict[Library, None]] = {}
        self._loading: Any = None
        # The threads whose imports are left wholly alone for now.
        self.unwatched: Set[int] = set()

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Optional[ModuleSpec]":
        if self.unwatched and get_ident() in self.unwatched:
            return None
        library = state.library_of(name)
        if library is not None and target is None and self._is_routine_part(name, library):
            return None
        watched = library is not None or name in hosts.WATCHERS or name.endswith(state.libraries.generated_endings)
        if not watched and (
            not state.session.dated_libraries or self.is_importing() or name.startswith("compat_shims.")
        ):
            if state.session.on_other_import is not None and not self.is_importing():
                state.session.on_other_import(name, path)
            return None
        question = (get_ident(), name)
        if question in self._asking or state.session.settings is None:
            return None
        self._asking.add(question)
        try:
            spec = self._ask_the_others(name, path, target)
        finally:
            self._asking.discard(question)

        if library is not None and (spec is None or target is not None):
            from compat_shims._engine.patching import serving

            if spec is None:
                return serving.missing_module(name, library, sys._getframe(1))
            serving.forget_served()
        if spec is None:
            return None
        if state.session.dated_libraries and not self.is_importing():
            from compat_shims._engine.patching import arrivals

            arrivals.module_found(spec, sys._getframe(1))
        if library is None:
            return watch(spec, _Host(name) if name in hosts.WATCHERS else Observer()) if watched else spec
        if self._sleeps(library, name):
            return spec if name.startswith(library.private or "") else watch(spec, _OnDemandModule(library, name))
        if library.on_demand is None:
            return watch(spec, _LibraryModule(self, library, spec)) if library.owns(name) else spec
        if name in library.on_demand or name in library.class_modules:
            return watch(spec, _OnDemandModule(library, name))
        return watch(spec, Observer()) if name.endswith(state.libraries.generated_endings) else spec

    def _ask_the_others(self, name: str, path: "Any", target: "Any") -> "Optional[ModuleSpec]":
        for finder in list(sys.meta_path):
            if finder is not self and hasattr(finder, "find_spec"):
                spec = finder.find_spec(name, path, target)
                if spec is not None:
                    return spec
        return None

    @property
    def loading(self) -> "Any":
        """An import statement is slow enough to count, when it runs for each module of a library."""
        if self._loading is None:
            from compat_shims._engine.hook import loading

            self._loading = loading
        return self._loading

    def is_importing(self, library: "Optional[Library]" = None) -> bool:
        """Whether this thread is in the middle of importing the library, or any library."""
        stack = self.importing.get(get_ident(), ())
        return bool(stack) if library is None else library in stack

    def _sleeps(self, library: "Library", name: str) -> bool:
        if library.private and name == library.name:
            if any(each.name in library.kept_current for each in self.importing.get(get_ident(), ())):
                state.session.sleeping[library] = lambda: self.loading.catch_up(
                    {library: list(filter(library.owns, list(sys.modules)))}
                )
        return library in state.session.sleeping

    def _is_routine_part(self, name: str, library: "Library") -> bool:
        """Whether this is one of the thousands of modules that a library imports for itself, and can be left to it."""
        stack = self.importing.get(get_ident())
        if not stack or name.endswith(state.libraries.generated_endings):
            return False
        if library in state.session.sleeping:
            return name.startswith(library.private or "")
        return stack[-1] is library and name not in library.packages and self.loading.may_load_unwatched(library, name)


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
        from compat_shims._engine.hook import loading

        loading.catch_up(found)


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
            from compat_shims._engine.catalog.registry import registry
            from compat_shims._engine.patching import class_members

            registry.load(self.library)
            class_members.watch_classes(self.library)
        else:
            watch_missing_names(module, self.library)
        for name in self.library.base_classes:
            home, _, attribute = name.rpartition(".")
            if home == self.name and attribute in vars(module):
                watch_missing_methods(vars(module)[attribute], name, self.library)
        if self.name == self.library.name:
            from compat_shims._engine.hook import star_imports

            star_imports.watch(module, self.library)
            if self.library.on_demand is not None and self.library.modern_since:
                from compat_shims._engine.hook import small_eras

                small_eras.look_for(self.library)


class _LibraryModule(Observer):
    def __init__(self, finder: Finder, library: "Library", spec: "ModuleSpec") -> None:
        self.finder = finder
        self.loading = finder.loading
        self.library = library
        self.spec = spec
        self.records_before = 0

    def starting(self) -> None:
        self.loading.before_module(self.library, self.spec.name)
        self.records_before = len(state.history.records)
        stack = self.finder.importing.setdefault(get_ident(), [])
        if stack and stack[-1].name in self.library.kept_current:
            self.loading.watch_postponed(stack[-1])
        stack.append(self.library)

    def finished(self, module: "Any") -> None:
        self._leave()
        if self.spec.name == self.library.name and len(state.history.records) > self.records_before:
            from compat_shims._engine.patching import diagnosis

            diagnosis.refuse_mended_import(self.library, self.spec)
        is_nested = self.finder.is_importing(self.library)
        self.loading.after_module(self.library, self.spec.name, module, is_nested)
        if not is_nested:
            self.loading.after_outermost_module(self.library)
            self._settle()

    def _settle(self) -> None:
        """A library that another keeps current needs no shims for that one's sake, so it can wait for it to end."""
        waiting = self.finder.waiting.setdefault(get_ident(), {})
        waiting[self.library] = None
        stack = self.finder.importing.get(get_ident(), ())
        is_dependency = self.library.name in stack[-1].kept_current if stack else False
        if not is_dependency:
            for library in [each for each in waiting if each not in stack]:
                # One library's shims can import another, which settles the rest.
                if library in waiting:
                    del waiting[library]
                    self.loading.after_library(library)

    def failed(self, error: BaseException) -> None:
        self._leave()
        if isinstance(error, Exception) and not self.finder.is_importing(self.library):
            self.loading.after_outermost_module(self.library)
            from compat_shims._engine.patching import diagnosis

            diagnosis.explain_failed_import(self.library, self.spec, error)

    def _leave(self) -> None:
        stack = self.finder.importing[get_ident()]
        stack.pop()
        if not stack:
            del self.finder.importing[get_ident()]
