"""Noticing a stated or pinned era in a library that is watched on demand, at little cost to programs that have none."""

import linecache
import os
import re
import sys
from types import FrameType

from compat_shims._engine.dating.declared import places
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import frames, state

_STANDARD_FOLDER = os.path.dirname(os.__file__) + os.sep


def look_for(library: Library) -> None:
    """The library has just loaded, so the code that imports it is on the stack."""
    for frame in filter(_may_be_users, frames.upwards(sys._getframe())):
        if _may_have_era(frame, library):
            from compat_shims._engine.dating import running
            from compat_shims._engine.patching import small_libraries
            from compat_shims._engine.reporting import log

            with log.contained("dating the program"):
                small_libraries.apply_if_old_in_one(running.code_of(frame))


def _may_be_users(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    is_ours = str(frame.f_globals.get("__package__")).startswith("compat_shims")
    return not (is_ours or "-packages" in file or file.startswith(("<frozen ", _STANDARD_FOLDER)))


def _may_have_era(frame: FrameType, library: Library) -> bool:
    settings, file = state.session.settings, frame.f_globals.get("__file__")
    if settings is not None and settings.eras:
        return True
    if re.search(r"#\s*compat[-_]shims\s*:", "".join(linecache.getlines(frame.f_code.co_filename))):
        return True
    try:
        folder = os.path.dirname(os.path.abspath(file)) if isinstance(file, str) else os.getcwd()
    except OSError:
        return False
    return places.may_pin_old(folder, library)
