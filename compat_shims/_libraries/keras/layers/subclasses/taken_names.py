"""Attributes that were free for a subclass's own use, and that Keras 3 has taken."""

import sys
from typing import Any

from compat_shims.toolkit import Change

_LIBRARIES = ("keras.", "compat_shims.")


class Apart:
    """Keras goes on seeing its own value under the name, and all other code sees what the subclass assigned."""

    def __init__(self, change: Change, name: str, inherited: Any) -> None:
        self.change, self.name, self.inherited = change, name, inherited
        self.key = name.strip("_") + "_of_subclass"

    def __get__(self, layer: Any, cls: Any = None) -> Any:
        if layer is None:
            return self
        held = vars(layer)
        if self.key in held and not sys._getframe(1).f_globals.get("__name__", "").startswith(_LIBRARIES):
            return held[self.key]
        if self.inherited is not None:
            return self.inherited.__get__(layer, cls)
        if self.name not in held:
            raise AttributeError(f"{type(layer).__name__!r} object has no attribute {self.name!r}")
        return held[self.name]

    def __set__(self, layer: Any, value: Any) -> None:
        # Keras assigns a plain attribute first, and once.
        if self.inherited is None and self.name not in vars(layer):
            vars(layer)[self.name] = value
        else:
            self.change.note(f"{type(layer).__name__}.{self.name} is kept apart from Keras's attribute of that name.")
            vars(layer)[self.key] = value


def set_apart(change: Change, cls: type, name: str) -> None:
    inherited = getattr(cls, name, None)
    if not isinstance(inherited, Apart):
        change.set(cls, name, Apart(change, name, inherited))


def assign(change: Change, name: str, layer: Any, value: Any) -> None:
    """For a property that has no setter."""
    if type(layer).__module__.startswith(_LIBRARIES):
        raise AttributeError(f"{type(layer).__name__}.{name} is read-only.")
    set_apart(change, type(layer), name)
    getattr(type(layer), name).__set__(layer, value)
