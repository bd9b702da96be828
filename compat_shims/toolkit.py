"""All that the implementation of a shim needs at run time, be it built in or your own."""

import sys
from importlib import import_module
from importlib.machinery import PathFinder
from types import FrameType
from typing import Any, Callable, List, Optional, Tuple, TypeVar

from compat_shims._engine.dating import doubts, overrides, running
from compat_shims._engine.dating.bounds import Bound, Rank
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.declared import projects
from compat_shims._engine.dating.era import Era
from compat_shims._engine.dating.evidence import Source
from compat_shims._engine.dating.outline import POSSIBLE, SURE, last_line
from compat_shims._engine.dating.program import Program
from compat_shims._engine.dating.running import code_of as frame_code
from compat_shims._engine.dating.running import program_of
from compat_shims._engine.model.advice import NOTE, SHIM, SILENT, UNKNOWN, UNMENDABLE, Problem
from compat_shims._engine.model.errors import NotApplicable, Refusal, Unavailable, deliberate
from compat_shims._engine.model.library import is_under
from compat_shims._engine.model.shell import command, pip
from compat_shims._engine.patching.call_arguments import argument, name_positionals, refusal, set_argument
from compat_shims._engine.patching.calls import Call
from compat_shims._engine.patching.changes import Change, run_steps
from compat_shims._engine.patching.supplying import resolve, saved_homes
from compat_shims._engine.process import frames, names, state, versions
from compat_shims._engine.process.names import shortened
from compat_shims._engine.process.state import kept, remembered
from compat_shims._engine.process.versions import published, release, satisfies
from compat_shims._engine.reporting import log
from compat_shims._engine.syntax import sources
from compat_shims._engine.syntax.bindings import Scope, chain, walk
from compat_shims._engine.syntax.facts import Facts, Use, is_spelled_out, keyword, literal, passed, text_in
from compat_shims._engine.syntax.guards import last_name

__all__ = [
    "NOTE",
    "POSSIBLE",
    "SHIM",
    "SILENT",
    "SURE",
    "UNKNOWN",
    "UNMENDABLE",
    "Bound",
    "Call",
    "Change",
    "Code",
    "Era",
    "Facts",
    "NotApplicable",
    "Problem",
    "Program",
    "Rank",
    "Refusal",
    "Scope",
    "Source",
    "Unavailable",
    "Use",
    "advise",
    "argument",
    "caller_code",
    "caller_era",
    "chain",
    "chosen_engine",
    "command",
    "declared_by",
    "deliberate",
    "doubt",
    "era_of",
    "eras_known",
    "files_naming",
    "frame_code",
    "installed_package",
    "is_needed",
    "is_running",
    "is_spelled_out",
    "is_under",
    "kept",
    "keyword",
    "last_line",
    "last_name",
    "literal",
    "name_positionals",
    "passed",
    "pip",
    "program_era",
    "program_of",
    "published",
    "refusal",
    "release",
    "remembered",
    "require",
    "resolve",
    "run_steps",
    "satisfies",
    "saved_as",
    "serve_missing",
    "set_argument",
    "shortened",
    "stated_era",
    "substitute",
    "text_in",
    "users_program",
    "walk",
    "warn",
    "would_fail",
]

Named = TypeVar("Named")


def warn(name: str, text: str, library: Optional[str] = None) -> None:
    """Say once that the numbers may differ and why, at the line that called `library`. Strict mode raises instead."""
    log.warning(name, text, frames.caller(state.libraries[library]) if library else None)


def doubt(era: Era, subject: str, changed: str) -> None:
    """Say that `subject` has its newer meaning, because the era leaves open which is meant. Strict mode raises."""
    doubts.report(era, subject, changed)


def serve_missing(name: str, error: AttributeError, depth: int = 1) -> Any:
    """For a proxy's `__getattr__`: what the catalog has for a dotted name, or else `error` raised."""
    from compat_shims._engine.patching import serving

    name = names.in_full(name)
    library = state.library_of(name)
    if library is None or state.session.settings is None:
        raise error
    return serving.serve([name], library, error, frames.past_forwarders(sys._getframe(depth), name.rpartition(".")[2]))


def is_needed(frame: FrameType, library: str) -> bool:
    """For a property that raises AttributeError: whether the frame is a user's, and is using it and not probing."""
    from compat_shims._engine.patching import probes

    found = state.libraries[library]
    is_own = is_under(frames.module_name(frame), found.packages + found.kept_current)
    return not is_own and probes.wants_attribute(frame, found)


def would_fail(frame: FrameType, error: str) -> bool:
    """Whether this error, raised in the frame, would be a failure and not the answer to a question."""
    from compat_shims._engine.patching import probes

    return not probes.expects(frame, error)


def caller_code(library: str) -> Code:
    return running.asking(frames.caller(state.libraries[library]), state.libraries[library])


def caller_era(library: str) -> Era:
    return era_of(caller_code(library), library)


def era_of(code: Code, library: str, program: Optional[Program] = None) -> Era:
    """`program` is for code that is not running."""
    found = state.libraries[library]
    return program.era_of(code, found) if program else running.era_of(code, found)


def eras_known(code: Code, library: str) -> List[Era]:
    """For a library that is watched on demand: the era that is stated or that lost names prove, then all the others."""
    return running.eras_known(code, state.libraries[library])


def program_era(library: str) -> Era:
    """The era of the user's program as a whole, for settings that are process-wide."""
    return running.known().users.era(state.libraries[library])


def users_program() -> Program:
    """The user's own files that are running or will be imported."""
    return running.known().users


def stated_era(library: str, text: str) -> Era:
    """The era that a text such as `library>=2.0,<2.3` states. It may speak of other libraries too, or of none."""
    return Era(state.libraries[library], overrides.parse(text).get(library, ()) if text else ())


def saved_as(name: str) -> Callable[[Named], Named]:
    """For a function or class that can get into users' files without their asking for it by this catalog name."""

    def decorate(value: Named) -> Named:
        saved_homes.take_in(value, names.in_full(name))
        return value

    return decorate


def files_naming(library: str) -> List[Code]:
    """The files read so far, the user's and installed ones, whose code has the library's name in it."""
    return [code for program in running.programs() for code in program.naming(state.libraries[library])]


def installed_package(name: str) -> Tuple[Optional[str], List[str]]:
    """The folder or file of an installed top-level package, and what its metadata requires. It is not imported."""
    from compat_shims._engine.dating.declared import distributions

    spec = PathFinder.find_spec(name)
    home = next(iter(spec.submodule_search_locations or ()), spec.origin) if spec else None
    if home is None or not sources.is_installed(home):
        return None, []
    return home, [line.requirement for line in distributions.requirements_of(*projects.installed_as(home))]


def declared_by(package: str, library: str) -> Era:
    """The era that the metadata of an installed package gives."""
    home = installed_package(package)[0]
    return Era(state.libraries[library], projects.by_distribution(Code(home)).of(library) if home else ())


def chosen_engine() -> Optional[str]:
    """The `engine` setting."""
    return state.session.settings.engine if state.session.settings else None


def substitute(library: str, is_fit: Callable[[Any], bool], reroute: Callable[[], None]) -> bool:
    """Import the library that `stands_in_for` this one. If `is_fit(module)`, it takes that one's name and shims.

    `reroute()` is for other libraries' links to the old modules. It is for a Patch with `before_first_use`.
    """
    from compat_shims._engine.hook import substitution

    other = next(each for each in state.libraries.values() if each.stands_in_for == library)
    return substitution.substitute(state.libraries[library], other, is_fit, reroute)


def advise(sentence: str) -> None:
    """Add a sentence to the next record, so that a program which needs no shim never sees it."""
    log.add_to_next(sentence)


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
