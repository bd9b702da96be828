"""Hearing of `from library import *` where the library has an `__all__`, so that no lookup fails to tell us."""

import sys

from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from compat_shims._engine.model.library import Library


def watch(module: "Any", library: "Library") -> None:
    if type(vars(module).get("__all__")) is list:
        exported = _Exported(module.__all__)
        exported.module, exported.library = module, library
        state.session.journal.set(module, "__all__", exported)


class _Exported(list):  # type: ignore[type-arg]
    """A star import asks for one index after another, and has bound every name when it asks for one too many."""

    __slots__ = ("library", "module")
    library: "Library"
    module: "Any"

    def __getitem__(self, index: "Any") -> "Any":
        if index == len(self) and state.session.settings is not None:
            frame = sys._getframe(1)
            if state.session.dated_libraries or "-packages" not in frame.f_code.co_filename:
                from compat_shims._engine.patching import lost_exports

                lost_exports.bind(self.module, self.library, frame)
        return list.__getitem__(self, index)

    def __reduce__(self) -> "Any":
        return list, (list(self),)
