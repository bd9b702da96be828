"""Noticing a stated or pinned era in a library that is watched on demand, at little cost to programs that have none."""

import linecache
import os
import re
import sys
from types import FrameType, ModuleType
from typing import Iterable, Optional

from compat_shims._engine.dating.declared import places
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import frames, state

_STANDARD_FOLDER = os.path.dirname(os.__file__) + os.sep
_COMMENT = r"#\s*compat[-_]shims\s*:"


def look_for(library: Library) -> None:
    """The library has just loaded. The code that imports it is on the stack, and any other may have a comment."""
    state.session.on_other_import = _look_ahead
    for frame in filter(_may_be_users, frames.upwards(sys._getframe())):
        if _may_have_era(frame, library):
            from compat_shims._engine.dating import running

            _heed(running.file_of(frame), frames.module_name(frame))
    for name, module in sys.modules.copy().items():
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        if isinstance(file, str) and file.endswith(".py") and _is_users(file, name) and _has_comment(file):
            _heed(file, name)


def _look_ahead(name: str, path: Optional[Iterable[str]]) -> None:
    """At a module that is about to be imported."""
    for folder in sys.path if path is None else path:
        if isinstance(folder, str) and _is_users(folder + os.sep, name):
            stem = os.path.join(folder, name.rpartition(".")[2])
            for file in filter(_has_comment, (stem + ".py", os.path.join(stem, "__init__.py"))):
                _heed(file, name)


def _heed(file: str, module: str) -> None:
    from compat_shims._engine.dating import running
    from compat_shims._engine.patching import small_libraries
    from compat_shims._engine.reporting import log

    with log.contained("dating the program"):
        small_libraries.apply_if_old_in_one(running.code_at(file, module))


def _may_be_users(frame: FrameType) -> bool:
    return _is_users(frame.f_code.co_filename, str(frame.f_globals.get("__package__")))


def _is_users(file: str, module: str) -> bool:
    is_installed = "-packages" in file or file.startswith(("<frozen ", _STANDARD_FOLDER))
    return not is_installed and not module.startswith("compat_shims")


def _has_comment(file: str) -> bool:
    try:
        with open(file, "rb") as opened:
            return bool(re.search(_COMMENT.encode(), opened.read()))
    except (OSError, ValueError):
        return False


def _may_have_era(frame: FrameType, library: Library) -> bool:
    settings, file = state.session.settings, frame.f_globals.get("__file__")
    if settings is not None and settings.eras:
        return True
    if re.search(_COMMENT, "".join(linecache.getlines(frame.f_code.co_filename))):
        return True
    try:
        folder = os.path.dirname(os.path.abspath(file)) if isinstance(file, str) else os.getcwd()
    except OSError:
        return False
    return places.may_pin_old(folder, library)
