"""The installed libraries, which the scanner imports so that what they really have decides."""

import sys
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Dict, Iterator, List, NamedTuple, Optional

from compat_shims._engine.model.library import Library
from compat_shims._engine.patching import diagnosis, probes
from compat_shims._engine.process import frames, names, state
from compat_shims._engine.syntax import guards


class Loaded(NamedTuple):
    # Why the library cannot be examined, if it cannot.
    problem: Optional[str]
    # The patches that its own import took.
    records: List[Dict[str, Any]]


@state.cached
def load(library: Library) -> Loaded:
    known = len(state.history.records)
    with redirect_stdout(sys.stderr):
        problem = None if library.version is not None else _import(library)
    return Loaded(problem, list(state.history.records.values())[known:])


@state.cached
def libraries_of(name: str) -> List[Library]:
    """Every library that has a say in a dotted name: `tf.keras.Model` is in two."""
    found = (state.library_of(each) for each in [name, *names.public_names(name)])
    return list(dict.fromkeys(filter(None, found)))


def _import(library: Library) -> Optional[str]:
    try:
        present = [package for package in library.packages if find_spec(package)]
        if not present:
            return f"{library.title} is not installed here"
        with _without_conveniences():
            module = import_module(present[0])
    except Exception as error:
        return f"{library.title} cannot be imported here ({type(error).__name__}: {error})"
    return None if hasattr(module, "__version__") else diagnosis.damage_to(library)


@contextmanager
def _without_conveniences() -> Iterator[None]:
    """Half of the time that a large library takes to import goes into packages that it could do without."""
    finder: Any = _DecliningFinder()
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


class _DecliningFinder:
    """Fails such an import only where the library is ready for that, so whatever it really needs still loads."""

    def __init__(self) -> None:
        self._declined = {package for library in state.libraries.values() for package in library.does_without}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        importer = probes.importer(sys._getframe(1)) if name in self._declined else None
        library = state.library_of(frames.module_name(importer)) if importer else None
        if importer and library and name in library.does_without and probes.survived(importer) & guards.IMPORT_ERRORS:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
