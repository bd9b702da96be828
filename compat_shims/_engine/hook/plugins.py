"""Other people's catalogs, found through the entry-point group."""

import os
import sys

from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict

GROUP = "compat_shims.catalogs"


def load_once() -> None:
    if state.libraries.has_read_plugins:
        return
    state.libraries.has_read_plugins = True
    if not _any_declared():
        return
    from compat_shims._engine.catalog import foreign
    from compat_shims._engine.process import versions
    from compat_shims._engine.reporting import log

    # A distribution that is on the path twice lists its entry points twice.
    points: Dict[str, Any] = {
        point.value: point
        for distribution in versions.metadata().distributions()
        for point in distribution.entry_points
        if point.group == GROUP
    }
    for value, point in points.items():
        with log.contained("the catalog " + value):
            foreign.add(point.load())


def _any_declared() -> bool:
    """Asking importlib.metadata would cost ten times the rest of activation, so look for the group's name first."""
    for folder in sys.path:
        try:
            entries = os.listdir(folder or ".")
        except (OSError, TypeError, ValueError):
            continue
        for entry in entries:
            if entry.endswith(("dist-info", "egg-info")):
                path = f"{folder or '.'}/{entry}/entry_points.txt"
                if os.access(path, os.R_OK):
                    with open(path, "rb", buffering=0) as file:
                        if GROUP.encode() in file.read():
                            return True
    return False
