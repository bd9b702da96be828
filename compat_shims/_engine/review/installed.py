"""The installed libraries, which the scanner imports so that what they really have decides."""

import sys
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Dict, List, NamedTuple, Optional

from compat_shims._engine.model.library import Library
from compat_shims._engine.patching import diagnosis
from compat_shims._engine.process import names, state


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
        module = import_module(present[0])
    except Exception as error:
        return f"{library.title} cannot be imported here ({type(error).__name__}: {error})"
    return None if hasattr(module, "__version__") else diagnosis.damage_to(library)
