"""The programs in this process, and the era of the code that is running."""

import os
import sys
from types import FrameType
from typing import Callable, Dict, List, Optional, Set, Tuple

from compat_shims._engine.dating import modules, stated
from compat_shims._engine.dating.bounds import Bound
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.declared import projects
from compat_shims._engine.dating.era import Era
from compat_shims._engine.dating.program import Program
from compat_shims._engine.dating.workspace import Workspace
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import frames, state, versions
from compat_shims._engine.reporting import log
from compat_shims._engine.syntax import sources

_SCRIPT_NAMES = ("__main__", "__mp_main__")


class Programs:
    """The user's program and each installed package, as far as they have been read."""

    def __init__(self) -> None:
        self.codes: Dict[str, Code] = {}
        self.users = Program(Workspace(code_at, lambda _: _own_folders(tuple(sys.path))), projects.by_project)
        self.packages: Dict[str, Program] = {}
        self.functions_seen: Set[Tuple[str, int]] = set()
        # For the libraries whose users are not read, the lost names that each program has needed.
        self.lost_names: Dict[Tuple[Program, Library], Dict[str, Bound]] = {}
        # Goes up whenever new evidence may have changed an answer.
        self.generation = 0
        # Told of a program that has grown, and whether a shim's being needed in a function is what showed it.
        self.listener: Callable[[Program, bool], None] = lambda program, is_by_rescue: None


class Progress:
    """What has been done about the programs under the present settings."""

    def __init__(self) -> None:
        # The distinct eras of the code that has been met, by their answers.
        self.eras_met: Dict[Library, Dict[Tuple[object, ...], Era]] = {}
        # The programs that have acted on a verdict.
        self.asked: Set[Tuple[Program, Library]] = set()
        self.announced: Dict[Program, Tuple[int, object]] = {}
        # How much of a program a library was prepared for, under which verdicts, and its era then.
        self.prepared: Dict[Tuple[Program, Library], Tuple[int, object, Era]] = {}


def known() -> Programs:
    return state.remembered(Programs)


def progress() -> Progress:
    return state.answers(Progress)


def file_of(frame: FrameType) -> str:
    """Generated code, such as a tracer's rewrite of a function, keeps the globals of the file that it came from."""
    file = frame.f_globals.get("__file__")
    return file if isinstance(file, str) and not sources.is_cell(frame.f_code.co_filename) else frame.f_code.co_filename


def code_of(frame: Optional[FrameType]) -> Code:
    return code_at(file_of(frame), frames.module_name(frame)) if frame else code_at("")


def code_at(file: str, module: str = "") -> Code:
    code = known().codes.get(file)
    if code is None:
        path = file if file.startswith("<") or not file else os.path.abspath(file)
        code = known().codes.setdefault(path, Code(path, module))
    code.module = code.module or module
    return code


@state.cached
def _own_folders(path: Tuple[object, ...]) -> List[str]:
    return modules.own_folders_on_path()


def program_of(code: Code) -> Program:
    if not code.is_installed:
        return known().users
    folder, package = projects.installed_as(code.file)
    if package not in known().packages:
        workspace = Workspace(code_at, lambda _: [folder], within=package)
        known().packages[package] = Program(workspace, projects.by_distribution, is_installed=True)
    return known().packages[package]


def is_settled(file: str) -> bool:
    """Whether an installed file is of a package that has shown itself to be modern."""
    program = known().packages.get(projects.installed_as(file)[1])
    return program is not None and not state.session.sleeping and program.is_modern_throughout()


def programs() -> List[Program]:
    return [known().users, *known().packages.values()]


def era_of(code: Code, library: Library) -> Era:
    return Era(library) if code.is_exempt_from(library) else program_of(code).era_of(code, library)


def era_at(frame: Optional[FrameType], library: Library) -> Era:
    return era_of(asking(frame, library), library)


def asking(frame: Optional[FrameType], library: Library) -> Code:
    """The code in a frame, which is about to act on its era."""
    code = code_of(frame)
    if frame is not None and not code.is_exempt_from(library):
        if (code.file, frame.f_code.co_firstlineno) not in known().functions_seen:
            with log.contained("dating " + code.file):
                take_in(frame)
                announce(program_of(code))
        progress().asked.add((program_of(code), library))
    return code


def take_in(frame: FrameType) -> None:
    """Take in code that is on the stack."""
    code = code_of(frame)
    program = program_of(code)
    known().functions_seen.add((code.file, frame.f_code.co_firstlineno))
    if code.module in _SCRIPT_NAMES and not code.is_installed:
        program.add_script(code)
    elif code not in program.reach.codes:
        program.add_library(code)
    if code in program.reach.codes and _is_in_source(frame, code):
        program.is_running(code, frame.f_lineno)


def rescued(frame: Optional[FrameType], library: Library, before: Optional[str], what: str) -> None:
    """A line would have failed without us. If `before` is given, that proves the code older than it."""
    code = code_of(frame)
    if frame is None or code.is_exempt_from(library):
        return
    program, line = program_of(code), frame.f_lineno if _is_in_source(frame, code) else 0
    with log.contained("dating " + code.file):
        take_in(frame)
        # A guarded line is meant for some other version, even if a mistaken guard lets it run.
        if not (code.facts and line in code.facts.guarded_lines):
            is_past = before is not None and versions.dates_in_range(library, ">=" + before)
            proof = (library, Bound(str(before), True, code.file, line, what)) if is_past else None
            program.needed_shim(code, line, proof)
        announce(program, frame.f_code.co_name != "<module>")


def needed_lost_name(frame: FrameType, library: Library, shim: Shim) -> bool:
    """Keep the proof without reading the program, and say whether it is news."""
    code = code_of(frame)
    if not (shim.removed and shim.dates_code) or code.is_exempt_from(library):
        return False
    bound = Bound(shim.removed, True, code.file, frame.f_lineno, "uses " + shim.id)
    return known().lost_names.setdefault((program_of(code), library), {}).setdefault(shim.removed, bound) is bound


def eras_known(code: Code, library: Library) -> List[Era]:
    """The code's era in a library whose users are not read, and then in the others. No source is read."""
    if code.is_exempt_from(library):
        return []
    program = program_of(code)
    proof = {key[1]: bounds.values() for key, bounds in list(known().lost_names.items()) if key[0] is program}
    said = {**({} if code.is_installed else stated.for_program()), **stated.by_name(code), **stated.by_comment(code)}
    dated = [era_of(code, each) for each in state.session.dated_libraries if program.reach.codes]
    # Pins are made together, so one that is stale leaves no trust in the others.
    is_trusted = not code.is_installed and not any(era.is_stale or era.set_aside for era in dated)
    pinned = projects.by_project_for(code, library) if is_trusted else []
    own = Era(library, [*said.get(library.name, ()), *proof.pop(library, ())])
    if not own.bounds and Era(library, pinned).is_old():
        own = Era(library, pinned)
    return [own, *dated, *(Era(each, bounds) for each, bounds in proof.items())]


def announce(program: Program, is_by_rescue: bool = False) -> None:
    size = len(program.reach.journal), program.generation()
    if progress().announced.get(program) != size:
        progress().announced[program] = size
        known().generation += 1
        known().listener(program, is_by_rescue)


def eras_seen(library: Library) -> List[Era]:
    return list(progress().eras_met.get(library, {}).values())


def any_code_may_precede(library: Library, version: Optional[str]) -> bool:
    version = version or versions.for_dating(library) or "0"
    return any(era.precedes(version) or era.is_unsure_of(version) for era in eras_seen(library))


def _is_in_source(frame: FrameType, code: Code) -> bool:
    """Whether the frame's line numbers are those of the file."""
    return os.path.basename(frame.f_code.co_filename) == os.path.basename(code.file)
