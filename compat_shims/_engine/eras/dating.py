"""The programs in this process, and the era of the code that is running."""

import os
import sys
from functools import lru_cache
from types import FrameType
from typing import Callable, Dict, List, Optional, Set, Tuple

from compat_shims._engine import frames, log, sources, state, versions
from compat_shims._engine.eras import declared, modules
from compat_shims._engine.eras.bounds import Bound
from compat_shims._engine.eras.code import Code
from compat_shims._engine.eras.era import Era
from compat_shims._engine.eras.program import Program
from compat_shims._engine.eras.workspace import Workspace
from compat_shims._engine.model.library import Library

_SCRIPT_NAMES = ("__main__", "__mp_main__")

# Goes up whenever new evidence may have changed an answer.
generation = 0
# Told of a program that has grown, and whether a shim's being needed in a function is what showed it.
listeners: List[Callable[[Program, bool], None]] = []
# The distinct eras of the code that has been met, by their answers.
eras_met: Dict[Library, Dict[Tuple[object, ...], Era]] = state.new_cache()
# The programs that have acted on a verdict.
asked: Dict[Tuple[Program, Library], None] = state.new_cache()

_codes: Dict[str, Code] = {}
_packages: Dict[str, Program] = {}
_functions_seen: Set[Tuple[str, int]] = set()
_announced: Dict[Program, Tuple[int, object]] = state.new_cache()


def file_of(frame: FrameType) -> str:
    """Generated code, such as a tracer's rewrite of a function, keeps the globals of the file that it came from."""
    file = frame.f_globals.get("__file__")
    return file if isinstance(file, str) and not sources.is_cell(frame.f_code.co_filename) else frame.f_code.co_filename


def code_of(frame: Optional[FrameType]) -> Code:
    return code_at(file_of(frame), frames.module_name(frame)) if frame else code_at("")


def code_at(file: str, module: str = "") -> Code:
    code = _codes.get(file)
    if code is None:
        path = file if file.startswith("<") or not file else os.path.abspath(file)
        code = _codes.setdefault(path, Code(path, module))
    code.module = code.module or module
    return code


@lru_cache(maxsize=1)
def _own_folders(path: Tuple[object, ...]) -> List[str]:
    return modules.own_folders_on_path()


users_program = Program(Workspace(code_at, lambda _: _own_folders(tuple(sys.path))), declared.by_project)


def program_of(code: Code) -> Program:
    if not code.is_installed:
        return users_program
    folder, package = declared.installed_as(code.file)
    if package not in _packages:
        workspace = Workspace(code_at, lambda _: [folder], within=package)
        _packages[package] = Program(workspace, declared.by_distribution, is_installed=True)
    return _packages[package]


def is_settled(file: str) -> bool:
    """Whether an installed file is of a package that has shown itself to be modern."""
    program = _packages.get(declared.installed_as(file)[1])
    return program is not None and not state.sleeping_libraries and program.is_modern_throughout()


def programs() -> List[Program]:
    return [users_program, *_packages.values()]


def era_of(code: Code, library: Library) -> Era:
    return Era(library) if code.is_exempt_from(library) else program_of(code).era_of(code, library)


def era_at(frame: Optional[FrameType], library: Library) -> Era:
    return era_of(asking(frame, library), library)


def asking(frame: Optional[FrameType], library: Library) -> Code:
    """The code in a frame, which is about to act on its era."""
    code = code_of(frame)
    if frame is not None and not code.is_exempt_from(library):
        if (code.file, frame.f_code.co_firstlineno) not in _functions_seen:
            with log.contained("dating " + code.file):
                running(frame)
                announce(program_of(code))
        asked[program_of(code), library] = None
    return code


def running(frame: FrameType) -> None:
    """Take in code that is on the stack."""
    code = code_of(frame)
    program = program_of(code)
    _functions_seen.add((code.file, frame.f_code.co_firstlineno))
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
        running(frame)
        # A guarded line is meant for some other version, even if a mistaken guard lets it run.
        if not (code.facts and line in code.facts.guarded_lines):
            is_past = before is not None and versions.in_range(library, ">=" + before)
            proof = (library, Bound(str(before), True, code.file, line, what)) if is_past else None
            program.needed_shim(code, line, proof)
        announce(program, frame.f_code.co_name != "<module>")


def announce(program: Program, is_by_rescue: bool = False) -> None:
    global generation
    size = len(program.reach.journal), program.generation()
    if _announced.get(program) != size:
        _announced[program] = size
        generation += 1
        for listener in listeners:
            listener(program, is_by_rescue)


def eras_seen(library: Library) -> List[Era]:
    return list(eras_met.get(library, {}).values())


def any_code_may_precede(library: Library, version: Optional[str]) -> bool:
    version = version or versions.loaded(library) or "0"
    return any(era.precedes(version) or era.is_unsure_of(version) for era in eras_seen(library))


def _is_in_source(frame: FrameType, code: Code) -> bool:
    """Whether the frame's line numbers are those of the file."""
    return os.path.basename(frame.f_code.co_filename) == os.path.basename(code.file)
