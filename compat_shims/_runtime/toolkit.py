"""All that an implementation in `_fallbacks` needs from the runtime."""

from importlib import import_module
from typing import Any, Optional

from compat_shims._runtime import frames, log, registry, state, versions
from compat_shims._runtime.calls import Call
from compat_shims._runtime.changes import Change
from compat_shims._runtime.eras import dating
from compat_shims._runtime.eras.dating import Code, program_files
from compat_shims._runtime.eras.era import Era
from compat_shims._runtime.errors import NotApplicable, Refusal, Unavailable, deliberate
from compat_shims._runtime.supplying import resolve

__all__ = [
    "Call",
    "Change",
    "Code",
    "Era",
    "NotApplicable",
    "Refusal",
    "Unavailable",
    "caller_era",
    "deliberate",
    "is_running",
    "note",
    "program_era",
    "program_files",
    "require",
    "resolve",
    "warn",
]


def note(shim_id: str, detail: str = "", **how: Any) -> None:
    """Log a patch from code that has no `Call` or `Change` at hand."""
    log.patched(next(shim for shim in registry.all_shims() if shim.id == shim_id), detail=detail, **how)


def warn(name: str, text: str) -> None:
    """Say once that the numbers may differ and why. Strict mode raises instead."""
    log.warning(name, text)


def caller_era(library: str) -> Era:
    found = state.libraries[library]
    return dating.code_of(frames.caller(found)).era(found)


def program_era(library: str) -> Era:
    """The era of the user's program as a whole, for settings that are process-wide."""
    return dating.program_era(state.libraries[library])


def is_running(library: str, specifiers: str) -> bool:
    return versions.in_range(state.libraries[library], specifiers)


def require(module: str, install: Optional[str] = None) -> Any:
    """Import an optional package, or fail with the command that installs it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if not (module + ".").startswith(f"{error.name}."):
            raise
        root = module.partition(".")[0]
        raise Unavailable(f"The shim needs {root}, which is not installed: pip install {install or root}") from None
