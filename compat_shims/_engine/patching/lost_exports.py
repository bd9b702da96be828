"""The names that a star import of a library used to bind, and that the importing file goes on to use."""

import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import running
from compat_shims._engine.dating.code import Code
from compat_shims._engine.model.library import Library
from compat_shims._engine.patching import serving, small_libraries
from compat_shims._engine.patching.supplied_modules import wanted_by_star
from compat_shims._engine.process import frames, names
from compat_shims._engine.reporting import log


def bind(module: Any, library: Library, frame: FrameType) -> None:
    if frames.instruction(frame) != "IMPORT_STAR":
        return
    with log.contained("the star import of " + module.__name__):
        code = running.code_of(frame)
        if not _is_outdated(frame, library) and (code.is_installed or _has_unknown_stars(code)):
            return
        registry.load(library)
        for name in wanted_by_star(module, frame):
            with suppress(AttributeError):
                if name not in frame.f_builtins:
                    frame.f_locals[name] = serving.serve(
                        names.child_names(module, name), library, AttributeError(), frame
                    )
        if _is_outdated(frame, library):
            small_libraries.apply_beside(code)


def _has_unknown_stars(code: Code) -> bool:
    """A module that has yet to load may bind any name, and then the file works as it is."""
    return code.facts is None or any(star not in sys.modules for star in code.facts.scope.star_imports)


def _is_outdated(frame: FrameType, library: Library) -> bool:
    return any(era.is_outdated() for era in running.eras_known(running.code_of(frame), library))
