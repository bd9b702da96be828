"""All that an implementation in `_fallbacks` needs from the runtime."""

import sys
from importlib import import_module
from types import FrameType
from typing import Any, Optional

from compat_shims._library import is_under
from compat_shims._runtime import frames, log, names, probes, registry, serving, state, versions
from compat_shims._runtime.changes import Change
from compat_shims._runtime.eras import dating, doubts
from compat_shims._runtime.eras.bounds import Bound, Rank
from compat_shims._runtime.eras.code import Code
from compat_shims._runtime.eras.dating import code_of as frame_code
from compat_shims._runtime.eras.dating import program_of
from compat_shims._runtime.eras.era import Era
from compat_shims._runtime.eras.evidence import Source
from compat_shims._runtime.eras.outline import POSSIBLE, SURE
from compat_shims._runtime.eras.program import Program
from compat_shims._runtime.errors import NotApplicable, Refusal, Unavailable, deliberate
from compat_shims._runtime.importlib_bootstrap.calls import Call
from compat_shims._runtime.supplying import resolve

__all__ = [
    "POSSIBLE",
    "SURE",
    "Bound",
    "Call",
    "Change",
    "Code",
    "Era",
    "NotApplicable",
    "Program",
    "Rank",
    "Refusal",
    "Source",
    "Unavailable",
    "caller_code",
    "caller_era",
    "deliberate",
    "doubt",
    "era_of",
    "frame_code",
    "is_needed",
    "is_running",
    "is_selected",
    "note",
    "program_era",
    "program_of",
    "require",
    "resolve",
    "serve_missing",
    "users_program",
    "warn",
    "would_fail",
]


def note(shim_id: str, detail: str = "", **how: Any) -> None:
    """Log a patch from code that has no `Call` or `Change` at hand."""
    log.patched(registry.by_id(shim_id), detail=detail, **how)


def is_selected(shim_id: str) -> bool:
    """For an entry whose work is done from inside another's: whether the user's `skip` and `only` leave it on."""
    return registry.is_selected(registry.by_id(shim_id))


def warn(name: str, text: str) -> None:
    """Say once that the numbers may differ and why. Strict mode raises instead."""
    log.warning(name, text)


def doubt(era: Era, subject: str, changed: str) -> None:
    """Say that `subject` has its newer meaning, because the era leaves open which is meant. Strict mode raises."""
    doubts.report(era, subject, changed)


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
    return dating.asking(frames.caller(state.libraries[library]), state.libraries[library])


def caller_era(library: str) -> Era:
    return era_of(caller_code(library), library)


def era_of(code: Code, library: str, program: Optional[Program] = None) -> Era:
    """`program` is for code that is not running."""
    found = state.libraries[library]
    return program.era_of(code, found) if program else dating.era_of(code, found)


def program_era(library: str) -> Era:
    """The era of the user's program as a whole, for settings that are process-wide."""
    return dating.users_program.era(state.libraries[library])


def users_program() -> Program:
    """The user's own files that are running or will be imported."""
    return dating.users_program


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
