"""The imports that must not be put off on Python 3.15. All others stay as lazy as the program asks."""

import sys

from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Optional, Sequence

# The type checker knows an earlier Python.
_sys: "Any" = sys


class _Filter:
    """Python has one filter for lazy imports, so ours asks the program's own."""

    def __init__(self, theirs: "Any") -> None:
        self._theirs = theirs

    def __call__(self, importer: "Optional[str]", name: str, wanted: "Optional[Sequence[str]]") -> bool:
        # Our code runs inside other imports, where resolving one of its own would be an import cycle.
        if _is_ours(importer or "") or _is_ours(name):
            return False
        if state.session.settings is not None and (_is_patched(importer or "") or _has_meanings(name, wanted or ())):
            return False
        return self._theirs is None or bool(self._theirs(importer, name, wanted))


def keep_filter_in_front() -> None:
    """This outlasts `uninstall()`, as our modules may load after it."""
    current = _sys.get_lazy_imports_filter()
    if not isinstance(current, _Filter):
        _sys.set_lazy_imports_filter(_Filter(current))


def watch() -> None:
    real = _sys.set_lazy_imports_filter

    def set_lazy_imports_filter(filter: "Any") -> None:
        real(filter)
        if not isinstance(filter, _Filter):
            real(_Filter(filter))

    state.session.journal.set(sys, "set_lazy_imports_filter", set_lazy_imports_filter)


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "compat_shims"


def _is_patched(module: str) -> bool:
    """Functions are wrapped in place as a library loads, so it has to have them by then."""
    library = state.library_of(module) if _sys.get_lazy_imports() == "all" else None
    return library is not None and library.on_demand is None


def _has_meanings(name: str, wanted: "Sequence[str]") -> bool:
    """A lazy import reads a loaded module's dictionary, past the descriptors that choose a meaning by era."""
    kind = type(sys.modules.get(name))
    return state.library_of(name) is not None and any(each in vars(kind) for each in wanted)
