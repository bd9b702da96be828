"""Switching on and off. Everything imported from here at activation has to stay tiny."""

import sys

from compat_shims._engine import hosts, plugins, settings, state, variables
from compat_shims._engine.finder import Finder, watch_loaded_modules
from compat_shims._engine.importlib_bootstrap import launchers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Iterable, List, Mapping, Optional

    from compat_shims._engine.model.library import Library
    from compat_shims.shim import Shim


def start(libraries: "Iterable[Library]") -> None:
    """Activate on the first import; a reload keeps the settings in force."""
    if not state.libraries:
        for library in libraries:
            state.add_library(library)
    if state.settings is None:
        try:
            install(None, None, None, None)
        except settings.SettingError:
            # Our command tries again, and reports it as misuse.
            program = getattr(sys, "orig_argv", None) or getattr(sys, "argv", [])
            if not any(word == "compat_shims" or word.endswith("/compat-shims") for word in program[:3]):
                raise


def install(
    only: "Optional[Iterable[str]]",
    skip: "Optional[Iterable[str]]",
    strict: "Optional[bool]",
    eras: "Optional[Mapping[str, str]]",
) -> None:
    if settings.mode() != "off":
        plugins.load_once()
    # Bad settings must raise before anything has changed.
    chosen = settings.read(only, skip, strict, eras)
    _undo()
    if chosen is None:
        return
    state.settings = chosen
    finder: Any = Finder()
    sys.meta_path.insert(0, finder)
    state.undo_steps.append(lambda: sys.meta_path.remove(finder) if finder in sys.meta_path else None)
    variables.watch()
    launchers.watch_os()
    hosts.watch_loaded()
    watch_loaded_modules()


def uninstall() -> "List[str]":
    if state.settings is None:
        return []
    _undo()
    remaining = list(state.irreversible)
    supplied = [record["name"] for record in state.records.values() if record["event"] == "patched"]
    if supplied:
        more = f" and {len(supplied) - 3} more" if len(supplied) > 3 else ""
        remaining.append(f"What the program already got through {', '.join(supplied[:3])}{more} stays as it is.")
    if remaining:
        from compat_shims._engine import console

        console.warn("uninstall() cannot undo everything.\n  " + "\n  ".join(remaining))
    return remaining


def report() -> "List[Dict[str, Any]]":
    return [dict(record) for record in list(state.records.values())]


def register(shims: "Iterable[Shim]") -> None:
    from compat_shims._engine import registry

    registry.add_foreign(shims)
    if state.settings is not None:
        watch_loaded_modules()


def _undo() -> None:
    state.settings = None
    while state.undo_steps:
        try:
            state.undo_steps.pop()()
        except Exception as error:
            state.irreversible.append(f"One patch could not be taken back: {error!r}.")
    del state.dated_libraries[:], state.sleeping_libraries[:]
    state.clear_caches()
    state.parts.clear()
