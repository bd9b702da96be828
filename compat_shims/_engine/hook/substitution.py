"""Putting one package in a library's place, under that library's name, for the rest of the process."""

import sys
from _thread import get_ident
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from typing import Any, Callable, Iterator, Optional

from compat_shims._engine.hook.finder import Finder, watch_loaded_modules
from compat_shims._engine.model.library import Library, Spelling, is_under
from compat_shims._engine.patching import arrivals, changes, serving
from compat_shims._engine.process import names, state, versions


class _OtherName:
    """Finds and loads the substitute's modules under the library's name. It outlasts `uninstall()`, as they do."""

    def __init__(self, name: str, real: str) -> None:
        self.name, self.real = name, real

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Optional[ModuleSpec]:
        if not is_under(name, (self.name,)):
            return None
        real = self.real + name[len(self.name) :]
        parent = sys.modules.get(real.rpartition(".")[0] or real)
        with _unwatched():
            found = find_spec(real) if "__path__" in getattr(parent, "__dict__", ()) else None
        return found and ModuleSpec(name, self, origin=found.origin, loader_state=real)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)


def substitute(library: Library, other: Library, is_fit: Callable[[Any], bool], reroute: Callable[[], None]) -> bool:
    """Import `other`, and if `is_fit(module)`, have it serve as the library, with the library's shims on top.

    `reroute()` runs once the name has changed hands, and before anything is patched.
    """
    try:
        with _unwatched():
            module = import_module(other.name)
        if not is_fit(module):
            return False
        changes.take_back(library)
        _exchange_modules(library, other)
        _merge_rows(library, other)
        reroute()
        serving.forget_served()
        state.session.forget_answers()
    finally:
        watch_loaded_modules()
    arrivals.prepare_all()
    return True


def _exchange_modules(library: Library, other: Library) -> None:
    own = [name for name in {*sys.modules, *state.session.respelled} if library.owns(name)]
    state.libraries.displaced[library] = (
        str(versions.loaded(library)),
        {name: names.modules_named(name) for name in own},
    )
    for name in own:
        sys.modules.pop(name, None)
    for name in filter(other.owns, list(sys.modules)):
        sys.modules[library.name + name[len(other.name) :]] = sys.modules[name]
    # Ahead of the path finder, which would run a second copy of a file, and behind the finder that watches.
    place = next((at + 1 for at, each in enumerate(sys.meta_path) if isinstance(each, Finder)), 0)
    sys.meta_path.insert(place, _OtherName(library.name, other.name))


def _merge_rows(library: Library, other: Library) -> None:
    library.packages += other.packages
    library.roots += other.packages
    state.libraries.by_root[other.name] = [library]
    state.libraries.add_spelling(Spelling(other.name, library.name))


@contextmanager
def _unwatched() -> Iterator[None]:
    finders = [each for each in sys.meta_path if isinstance(each, Finder) and get_ident() not in each.unwatched]
    for finder in finders:
        finder.unwatched.add(get_ident())
    try:
        yield
    finally:
        for finder in finders:
            finder.unwatched.discard(get_ident())
