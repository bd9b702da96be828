"""Supplying environment variables to `os.environ[name]`, and to no other way of asking."""

import os
import sys

from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict


class _WatchedData(dict):  # type: ignore[type-arg]
    """Takes the place of the dict inside `os.environ`, so that only a lookup that fails reaches us."""

    watched: "Dict[Any, str]"

    def __missing__(self, key: "Any") -> "Any":
        if key in self.watched and state.session.settings is not None:
            from compat_shims._engine.patching import serving

            value = serving.missing_variable(self.watched[key], sys._getframe(1).f_back)
            if value is not state.ABSENT:
                return os.environ.encodevalue(value)
        raise KeyError(key)


def watch() -> None:
    original = getattr(os.environ, "_data", None)
    watched = {os.environ.encodekey(name): name for library in state.libraries.values() for name in library.variables}
    if isinstance(original, _WatchedData):
        original.watched = watched
    if type(original) is not dict:
        return
    data = _WatchedData(original)
    data.watched = watched
    views: Any = [view for view in (os.environ, getattr(os, "environb", None)) if view is not None]
    for view in views:
        view._data = data

    def undo() -> None:
        original.clear()
        original.update(data)
        for view in views:
            view._data = original

    state.session.journal.on_undo(undo)
