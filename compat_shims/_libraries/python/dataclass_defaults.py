"""Python 3.11 refuses every unhashable default in a dataclass, where it had refused only lists, dicts and sets."""

import sys
from typing import Any

from compat_shims.shim import Patch
from compat_shims.toolkit import Change, eras_known, frame_code


def accept_unhashable_defaults(change: Change) -> None:
    import dataclasses

    real = vars(dataclasses)["_get_field"]
    if real.__module__ == __name__:
        return

    def get_field(cls: type, name: str, *more: Any) -> Any:
        declared = getattr(cls, name, None)
        default = declared.default if isinstance(declared, dataclasses.Field) else declared
        if type(default).__hash__ is not None or isinstance(default, (list, dict, set)) or not _is_old(cls):
            return real(cls, name, *more)
        try:
            return real(cls, name, *more)
        except ValueError:
            change.note(f"{cls.__name__}.{name} has one.")
        # The check is passed with None, and the class's attribute is set from the field afterwards.
        field: Any = declared if isinstance(declared, dataclasses.Field) else dataclasses.field()
        field.default = None
        setattr(cls, name, field)
        made = real(cls, name, *more)
        made.default = default
        return made

    change.set(dataclasses, "_get_field", get_field)


def _is_old(cls: type) -> bool:
    """Of the code that defines the class, which may have reached `dataclasses` through a library's own decorator."""
    frame: Any = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__") != cls.__module__:
        frame = frame.f_back
    return any(era.is_outdated() for era in eras_known(frame_code(frame), "python"))


SHIMS = [
    Patch(
        "python.dataclasses.defaults",
        accept_unhashable_defaults,
        beside_old_code=True,
        versions=">=3.11",
        reason="An array, or another dataclass, could be a field's default.",
        fix="write dataclasses.field(default_factory=...)",
        symptom="is not allowed: use default_factory",
    )
]
