"""Noticing code as it arrives, early enough to prepare the library for its era."""

import os
import sys
from importlib.machinery import ModuleSpec
from types import FrameType
from typing import Iterable, List, NoReturn, Optional

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import doubts, running, stated
from compat_shims._engine.dating.code import Code, imports_a_library
from compat_shims._engine.dating.declared import projects
from compat_shims._engine.dating.program import Program
from compat_shims._engine.model.changes import Adapt, Meaning, MeaningRule, Patch
from compat_shims._engine.model.clues import Clue
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.library import Library
from compat_shims._engine.patching import changes, meanings, small_libraries, wrapping
from compat_shims._engine.process import frames, names, state, versions
from compat_shims._engine.reporting import log
from compat_shims._engine.syntax import sources


def library_loaded(library: Library) -> None:
    if library in state.session.dated_libraries or not has_eras(library):
        return
    if not state.session.dated_libraries:
        running.known().listener = _prepare
        sys.path_hooks.append(_path_asked_about)
        state.session.journal.on_undo(_stop_watching_paths)
    state.session.dated_libraries.append(library)
    with log.contained("dating the program"):
        for frame in reversed([frame for frame in frames.upwards(sys._getframe()) if _is_client(frame)]):
            code = running.code_of(frame)
            if not code.is_installed:
                running.take_in(frame)
            elif code.may_use(library):
                _add_installed(code)
        for code in _users_modules():
            if code not in running.known().users.reach.codes and imports_a_library(code.text):
                running.known().users.add_library(code)
        prepare_all()


def prepare_all() -> None:
    for program in running.programs():
        _prepare(program, False)


def module_found(spec: ModuleSpec, import_frame: FrameType) -> None:
    file = spec.origin or ""
    if not file.endswith(".py") or sources.is_standard(file) or spec.name.partition(".")[0] == "compat_shims":
        return
    if "find_spec" in (import_frame.f_code.co_name, import_frame.f_back and import_frame.f_back.f_code.co_name):
        return
    with log.contained("dating " + spec.name):
        if not sources.is_installed(file):
            running.known().users.add_import(running.code_at(file, spec.name), spec.name)
            running.announce(running.known().users)
        elif _may_matter(file, spec.name):
            code = running.code_at(file, spec.name)
            _wake_libraries_of([code])
            if any(map(code.may_use, state.session.dated_libraries)):
                running.announce(_add_installed(code))


def _path_asked_about(path: str) -> NoReturn:
    """`runpy.run_path` asks for an importer before it runs a script, whose own imports may all be loaded already."""
    launcher = next((each for each in frames.upwards(sys._getframe()) if each.f_code.co_name == "run_path"), None)
    if launcher is not None and path.endswith(".py") and not sources.is_installed(os.path.abspath(path)):
        with log.contained("dating " + path):
            name = launcher.f_locals.get("run_name") or ""
            add = running.known().users.add_script if name == "__main__" else running.known().users.add_library
            add(running.code_at(path, name))
            running.announce(running.known().users)
    raise ImportError(path)


def _stop_watching_paths() -> None:
    sys.path_hooks[:] = [hook for hook in sys.path_hooks if hook is not _path_asked_about]


def cell_arrived(cell: Code) -> None:
    running.known().users.add_script(cell)
    cell_has_run(cell.text)


def cell_has_run(text: str) -> None:
    program = running.known().users
    installs = projects.by_cell(text, "a cell")
    if installs is not projects.NOTHING:
        program.declare(installs.over(program.declared))
    running.announce(program)


def name_missed(frame: FrameType, shim: Optional[Shim]) -> None:
    """`shim` is about to supply a name that the frame uses outright."""
    if not _is_client(frame):
        return
    library = names.library_of(shim) if shim else None
    if shim and library and not library.is_dated and running.needed_lost_name(frame, library, shim):
        small_libraries.apply_beside(running.code_of(frame))
    if not state.session.dated_libraries:
        return
    if shim is None or library not in state.session.dated_libraries or frames.instruction(frame) == "IMPORT_STAR":
        if not running.code_of(frame).is_installed:
            running.take_in(frame)
            running.announce(running.known().users)
    elif library is not None:
        running.rescued(frame, library, shim.removed if shim.dates_code else None, "uses " + names.shortened(shim.id))


def has_eras(library: Library) -> bool:
    shims = [
        *registry.entries(Meaning),
        *registry.entries(MeaningRule),
        *(shim for shim in registry.entries(Patch) if shim.per_file),
        *(shim for shim in registry.entries(Adapt) if shim.for_old_code),
    ]
    has_clues = any(clue.library == library.name for clue in registry.entries(Clue))
    return has_clues or any(names.library_of(shim) is library for shim in shims)


def _may_matter(file: str, module: str) -> bool:
    """Most installed modules have nothing to do with us, and are not kept in memory."""
    is_named = state.session.settings is not None and any(
        module.startswith(each) for each in state.session.settings.eras
    )
    if is_named:
        return True
    library = state.library_of(module)
    is_of_small_library = library is not None and not library.is_dated
    return not is_of_small_library and not running.is_settled(file) and imports_a_library(sources.text_of(file))


def _add_installed(code: Code) -> Program:
    program = running.program_of(code)
    if not program.reach.codes and not running.is_settled(code.file):
        # The modules that have begun to load say which others will.
        for name in names.prefixes(code.module):
            file = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
            if isinstance(file, str) and file.endswith(".py"):
                program.add_library(running.code_at(file, name))
    program.add_library(code)
    return program


def _prepare(program: Program, is_by_rescue: bool) -> None:
    journal = program.reach.journal
    for shim in changes.awaiting_first_use():
        library = names.library_of(shim)
        if versions.loaded(library) and program.naming(library):
            changes.apply(shim)
    for library in list(state.session.dated_libraries) if journal else ():
        era = program.era(library)
        count, generation, before = running.progress().prepared.get((program, library), (0, None, era))
        running.progress().prepared[program, library] = len(journal), program.generation(), era
        units = journal[count:] if generation is program.generation() else journal
        codes = [running.code_at(file) for file in dict.fromkeys(unit.file for unit in units)]
        _wake_libraries_of(codes)
        _prepare_library(library, [code for code in codes if code.may_use(library)])
        if (
            era.is_old()
            and not before.may_be_old()
            and (is_by_rescue or (program, library) in running.progress().asked)
        ):
            doubts.report_late(era)


def _prepare_library(library: Library, codes: List[Code]) -> None:
    met = running.progress().eras_met.setdefault(library, {})
    examples = {running.era_of(code, library): code for code in codes}
    new = {era.answers(): era for era in examples}
    is_news = any(era.accepted or era.suspect for answers, era in new.items() if answers not in met)
    met.update(new)
    changes.apply_to_files(library, codes)
    for era, code in examples.items():
        if era.is_outdated():
            small_libraries.apply_beside(code)
    for code in [*examples.values(), *filter(stated.by_comment, codes)]:
        small_libraries.apply_if_old_in_one(code)
    if is_news:
        # One library's functions can be wrapped for the sake of code that is old in another.
        for each in list(state.session.dated_libraries):
            wrapping.wrap_due(each)
        meanings.bind_due(library)


def _wake_libraries_of(codes: Iterable[Code]) -> None:
    for library in list(state.session.sleeping):
        if any(code.may_use(library) for code in codes):
            state.session.wake(library)


def _users_modules() -> List[Code]:
    modules = sys.modules.copy()
    # Of thousands of modules, the few at the top answer for the rest.
    roots = [name for name in modules if "." not in name and name != "compat_shims" and _may_be_users(modules[name])]
    packages = tuple(name + "." for name in roots if "__path__" in vars(modules[name]))
    inside = [name for name in modules if name.startswith(packages)] if packages else []
    found = ((name, modules[name]) for name in roots + inside)
    files = ((name, vars(module).get("__file__")) for name, module in found if _may_be_users(module))
    return [running.code_at(file, name) for name, file in files if file and file.endswith(".py")]


def _may_be_users(module: object) -> bool:
    namespace = vars(module) if type(module) is type(sys) else {}
    file = namespace.get("__file__")
    if isinstance(file, str):
        return not sources.is_installed(file)
    # A namespace package recomputes its path when that is read, so its last known one is asked.
    folders = getattr(namespace.get("__path__"), "_path", namespace.get("__path__", ())) if file is None else ()
    return not all(sources.is_installed(f"{folder}{os.sep}") for folder in folders)


def _is_client(frame: FrameType) -> bool:
    file = running.file_of(frame)
    # Under `python -m`, our own first module is called `__main__`.
    is_ours = (
        frames.module_name(frame).startswith("compat_shims") or frame.f_globals.get("__package__") == "compat_shims"
    )
    is_plumbing = is_ours or file.startswith("<frozen ")
    return not is_plumbing and not sources.is_standard(file)
