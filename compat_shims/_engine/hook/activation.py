"""Switching on and off. Everything imported from here at activation has to stay tiny."""

import sys

from compat_shims._engine.hook import hosts, launchers, options, plugins, variables
from compat_shims._engine.hook.finder import Finder, watch_loaded_modules
from compat_shims._engine.model import settings
from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Iterable, List, Mapping, Optional

    from compat_shims._engine.model.library import Library


def start(libraries: "Iterable[Library]") -> None:
    """Activate on the first import; a reload keeps the settings in force."""
    if not state.libraries:
        for library in libraries:
            state.libraries.add(library)
    if state.session.settings is None:
        try:
            install(None, None, None, None, None)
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
    engine: "Optional[str]",
) -> None:
    if sys.version_info >= (3, 15):
        from compat_shims._engine.hook import lazy_imports

        lazy_imports.keep_filter_in_front()
    if options.mode() != "off":
        plugins.load_once()
    # Bad settings must raise before anything has changed.
    chosen = options.read(only, skip, strict, eras, engine)
    state.session.restart()
    if chosen is None:
        return
    state.session.settings = chosen
    state.session.on_first_use = _arm_followers
    finder: Any = Finder()
    sys.meta_path.insert(0, finder)
    state.session.journal.on_undo(lambda: sys.meta_path.remove(finder) if finder in sys.meta_path else None)
    if sys.version_info >= (3, 15):
        lazy_imports.watch()
    variables.watch()
    launchers.watch_os()
    hosts.watch_loaded()
    watch_loaded_modules()
    for shim_id in list(state.session.used_ids):
        _arm_followers(shim_id)


def uninstall() -> "List[str]":
    if state.session.settings is None:
        return []
    state.session.end()
    remaining = list(state.session.journal.irreversible)
    supplied = [record["name"] for record in state.history.records.values() if record["event"] == "patched"]
    if supplied:
        more = f" and {len(supplied) - 3} more" if len(supplied) > 3 else ""
        remaining.append(f"What the program already got through {', '.join(supplied[:3])}{more} stays as it is.")
    if remaining:
        from compat_shims._engine.reporting import console

        console.warn("uninstall() cannot undo everything.\n  " + "\n  ".join(remaining))
    return remaining


def report() -> "List[Dict[str, Any]]":
    return [dict(record) for record in list(state.history.records.values())]


def register(entries: "Iterable[object]") -> None:
    from compat_shims._engine.catalog import foreign

    foreign.add(entries)
    if state.session.settings is not None:
        variables.watch()
        watch_loaded_modules()


def _arm_followers(shim_id: str) -> None:
    """The program has needed a shim, so those that modern code must not pay for are due."""
    from compat_shims._engine.patching import changes, wrapping

    changes.apply_waiting()
    wrapping.wrap_followers_of(shim_id)
