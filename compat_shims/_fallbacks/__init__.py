"""Pickles and model files of format 1 name our stand-ins by modules in this package. This leads them to today's."""

import pkgutil
from importlib import import_module
from typing import Any

from compat_shims._engine.patching.saved_names import Homes

_ROWS = [line.split() for line in (pkgutil.get_data(__name__, "modules.txt") or b"").decode().splitlines()[1:]]


def _find(module: str, attribute: str) -> Any:
    for home in next((row[1:] for row in _ROWS if row[0] == module), ()):
        members = vars(import_module("compat_shims._libraries." + home))
        if attribute in members:
            # Saved again, it keeps this name unless it has a public one by then.
            _homes.take_in(members[attribute], f"{module}.{attribute}")
            return members[attribute]
    raise AttributeError(f"compat_shims has no {attribute} of its former module {module}")


_homes = Homes(__name__, _find)
_homes.switch_on()
