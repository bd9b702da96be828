"""Modules under `keras.src` that Keras 3 has too, such as `keras.src.backend`, and the names that they lost.

Keras reads these modules all the time, so one is watched only once a file has named something that it lacks.
"""

import sys
from contextlib import suppress
from typing import Any, Set

from compat_shims import toolkit
from compat_shims.toolkit import Change, NotApplicable

_SOURCE = "keras.src."


class _Watched(Set[str]):
    """The names of the modules."""


def watch(change: Change) -> None:
    code = change.code
    if code is None or code.facts is None or toolkit.era_of(code, "keras").follows("3.0"):
        return
    watched = toolkit.kept(_Watched)
    for name in {use.name for use in code.facts.uses if use.name.startswith(_SOURCE)}:
        module, _, rest = name.rpartition(".")
        while module not in sys.modules and "." in module:
            module, _, rest = module.rpartition(".")
        real = sys.modules.get(module)
        is_real = module.startswith(_SOURCE) and getattr(real, "__file__", None)
        if is_real and rest not in vars(real) and module not in watched:
            watched.add(module)
            _serve_from_public_module(change, real)


def _serve_from_public_module(change: Change, module: Any) -> None:
    """Until 2.13 the same module had the same name without `src`, and the catalog knows it by that."""
    inherited = vars(module).get("__getattr__")
    path = module.__name__[len(_SOURCE) :]

    def __getattr__(name: str) -> Any:
        frame = sys._getframe(1)
        if not name.startswith("__") and toolkit.is_needed(frame, "keras"):
            if not toolkit.era_of(toolkit.frame_code(frame), "keras").follows("3.0"):
                with suppress(NotApplicable):
                    value = toolkit.resolve(f"keras.{path}.{name}")
                    change.note(f"Using keras.{path}.{name}.")
                    return value
        error = AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        if inherited is None:
            raise error
        return inherited(name)

    change.set(module, "__getattr__", __getattr__)
