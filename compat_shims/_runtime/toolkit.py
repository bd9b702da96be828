"""All that an implementation in `_fallbacks` needs from the runtime."""

import sys
from importlib import import_module
from types import FrameType
from typing import Any, Optional

from compat_shims._library import is_under
from compat_shims._runtime import frames, log, names, probes, registry, serving, state, versions
from compat_shims._runtime.calls import Call
from compat_shims._runtime.changes import Change
from compat_shims._runtime.eras import dating
from compat_shims._runtime.eras.dating import Code, program_files
from compat_shims._runtime.eras.dating import code_of as frame_code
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
    "caller_code",
    "caller_era",
    "deliberate",
    "era_of",
    "frame_code",
    "is_needed",
    "is_running",
    "note",
    "program_era",
    "program_files",
    "require",
    "resolve",
    "serve_missing",
    "warn",
    "would_fail",
]


def note(shim_id: str, detail: str = "", **how: Any) -> None:
    """Log a patch from code that has no `Call` or `Change` at hand."""
    log.patched(registry.by_id(shim_id), detail=detail, **how)


def warn(name: str, text: str) -> None:
    """Say once that the numbers may differ and why. Strict mode raises instead."""
    log.warning(name, text)


def serve_missing(name: str, error: AttributeError, depth: int = 1) -> Any:
    """For a proxy's `__getattr__`: what the catalog has for a dotted name, or else `error` raised."""
    name = names.in_full(name)
    library = state.library_of(name)
    if library is None or state.settings is None:
        raise error
    return serving.serve([name], library, error, frames.past_forwarders(sys._getframe(depth), name.rpartition(".")[2]))


def is_needed(frame: FrameType, library: str) -> bool:
    """For a property that raises AttributeError: whether the frame is a user's, and is using it and not probing."""
    found = state.libraries[library]
    is_own = is_under(frames.module_name(frame), found.packages + found.kept_current)
    return not is_own and probes.wants_attribute(frame, found)


def would_fail(frame: FrameType, error: str) -> bool:
    """Whether this error, raised in the frame, would be a failure and not the answer to a question."""
    return not probes.expects(frame, error)


def caller_code(library: str) -> Code:
    return dating.code_of(frames.caller(state.libraries[library]))


def caller_era(library: str) -> Era:
    return era_of(caller_code(library), library)


def era_of(code: Code, library: str) -> Era:
    return code.era(state.libraries[library])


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
