"""Carrying the settings into spawned workers, which start with a fresh interpreter."""

import os
import sys

from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Tuple

# The worker has not been given the parent's sys.path yet, and must start whatever happens.
_ACTIVATE = """
import sys
original, sys.path[:] = sys.path[:], path
try:
    import compat_shims
    compat_shims.install(**settings)
except Exception as error:
    print("compat_shims: not active in this worker:", error, file=sys.stderr)
finally:
    sys.path[:] = original
"""


class _Activation:
    def __reduce__(self) -> "Tuple[Any, ...]":
        home = os.path.abspath(os.path.join(__file__, *[os.pardir] * 4))
        return exec, (
            _ACTIVATE,
            {"path": [*sys.path, home], "settings": state.session.settings and state.session.settings.arguments},
        )


def watch(spawner: "Any") -> None:
    """A new worker unpickles the result of get_preparation_data() before anything else."""
    original = getattr(spawner, "get_preparation_data", None)
    if original is None:
        return

    def get_preparation_data(*args: "Any", **kwargs: "Any") -> "Dict[str, Any]":
        data: Dict[str, Any] = original(*args, **kwargs)
        if state.session.settings is not None:
            data["compat_shims"] = _Activation()
        return data

    state.session.journal.set(spawner, "get_preparation_data", get_preparation_data)
