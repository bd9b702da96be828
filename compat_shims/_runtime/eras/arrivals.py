"""Noticing code as it arrives, early enough to prepare the library for its era."""

import os
import sys
from importlib.machinery import ModuleSpec
from types import FrameType
from typing import Dict, Iterable, List, Set

from compat_shims._entries import Clue, Meaning, MeaningRule, Patch
from compat_shims._library import Library, is_under
from compat_shims._runtime import changes, frames, log, meanings, probes, registry, sources, state, wrapping
from compat_shims._runtime.eras import dating
from compat_shims._runtime.eras.dating import Code
from compat_shims._runtime.finder import wake
from compat_shims.shim import Adapt

# An installed package that shows no mismatch within this much source is not read again until it misses a name.
BYTES_READ_PER_PACKAGE = 150_000

_bytes_read: Dict[str, int] = state.new_cache()
_prepared_for: Dict[Library, Set[object]] = state.new_cache()


def library_loaded(library: Library) -> None:
    if library in state.dated_libraries or not has_eras(library):
        return
    state.dated_libraries.append(library)
    with log.contained("dating the program"):
        running = [dating.code_of(frame) for frame in frames.upwards(sys._getframe()) if _is_client(frame)]
        for code in reversed(running):
            if not code.is_installed or code.may_use(library):
                dating.meet(code)
        users = _users_modules()
        for code in users:
            if code.may_use(library):
                dating.meet(code)
        _prepare(library, dating.met())
        _wake_libraries_of([*dating.met(), *users])


def _wake_libraries_of(codes: List[Code]) -> None:
    for library in list(state.sleeping_libraries):
        if any(code.may_use(library) for code in codes):
            wake(library)


def _users_modules() -> List[Code]:
    modules = sys.modules.copy()
    # Of thousands of modules, the few at the top answer for the rest.
    roots = [name for name in modules if "." not in name and name != "compat_shims" and _may_be_users(modules[name])]
    packages = tuple(name + "." for name in roots if "__path__" in vars(modules[name]))
    inside = [name for name in modules if name.startswith(packages)] if packages else []
    found = ((name, modules[name]) for name in roots + inside)
    files = ((name, vars(module).get("__file__")) for name, module in found if _may_be_users(module))
    return [dating.code_at(file, name) for name, file in files if file and file.endswith(".py")]


def _may_be_users(module: object) -> bool:
    namespace = vars(module) if type(module) is type(sys) else {}
    file = namespace.get("__file__")
    if isinstance(file, str):
        return not sources.is_installed(file)
    # A namespace package recomputes its path when that is read, so its last known one is asked.
    folders = getattr(namespace.get("__path__"), "_path", namespace.get("__path__", ())) if file is None else ()
    return not all(sources.is_installed(f"{folder}{os.sep}") for folder in folders)


def module_found(spec: ModuleSpec, import_frame: FrameType) -> None:
    if not (spec.origin or "").endswith(".py") or sources.is_standard(spec.origin or ""):
        return
    package = spec.name.partition(".")[0]
    if _bytes_read.get(package, 0) > BYTES_READ_PER_PACKAGE or package == "compat_shims":
        return
    searching = (frame.f_code.co_name == "find_spec" for frame in list(frames.upwards(import_frame))[:2])
    if any(searching):
        return
    with log.contained("dating " + spec.name):
        code = dating.code_at(spec.origin or "", spec.name)
        _wake_libraries_of([code])
        used = [library for library in state.dated_libraries if code.may_use(library)]
        if code.is_installed and not _is_configured(code):
            if not any(code.own_era(library).is_mismatched() for library in used):
                _bytes_read[package] = _bytes_read.get(package, 0) + len(code.text)
                return
        elif code.importer is None and code not in dating.met():
            importer = probes.importer(import_frame) or frames.outside(import_frame)
            code.importer = dating.code_of(importer) if importer else None
        arrive(code)


def name_missed(frame: FrameType) -> None:
    """Code that was not seen to load, such as a notebook cell, shows itself by missing a name."""
    if state.dated_libraries and _is_client(frame):
        arrive(dating.code_of(frame))


def arrive(code: Code) -> None:
    new = dating.meet(code)
    _wake_libraries_of(new)
    for library in list(state.dated_libraries) if new else ():
        if any(each.may_use(library) for each in new):
            _prepare(library, new)


def _prepare(library: Library, codes: Iterable[Code]) -> None:
    users: List[Code] = [code for code in codes if code.may_use(library)]
    for shim in list(registry.entries(Patch)):
        if shim.per_file and registry.library_of(shim) is library:
            for code in users:
                changes.apply(shim, code=code)
    intervals = {era.interval() for era in dating.eras_seen(library)}
    if not intervals <= _prepared_for.setdefault(library, set()):
        _prepared_for[library] |= intervals
        wrapping.wrap_due(library)
        meanings.bind_due(library)


def _is_client(frame: FrameType) -> bool:
    file = dating.file_of(frame)
    # Under `python -m`, our own first module is called `__main__`.
    is_ours = (
        frames.module_name(frame).startswith("compat_shims") or frame.f_globals.get("__package__") == "compat_shims"
    )
    is_plumbing = is_ours or file.startswith("<frozen ")
    return not is_plumbing and not sources.is_standard(file)


def _is_configured(code: Code) -> bool:
    return state.settings is not None and is_under(code.module, tuple(state.settings.eras))


def has_eras(library: Library) -> bool:
    shims = [
        *registry.entries(Meaning),
        *registry.entries(MeaningRule),
        *(shim for shim in registry.entries(Patch) if shim.per_file),
        *(shim for shim in registry.entries(Adapt) if shim._for_old_code),
    ]
    has_clues = any(clue.library == library.name for clue in registry.entries(Clue))
    return has_clues or any(registry.library_of(shim) is library for shim in shims)
