"""Which release of a dependency an old library has loaded."""

import sys
from typing import Any, Tuple

from compat_shims.toolkit import NotApplicable


def loaded_since(name: str, first: Tuple[int, ...]) -> Any:
    """The module, if it is loaded and no older than `first`."""
    module = sys.modules.get(name)
    parts = getattr(module, "__version__", "").split(".")[: len(first)]
    if tuple(int(part) for part in parts if part.isdigit()) < first:
        raise NotApplicable(name)
    return module


class View:
    """A module as one other module sees it, with a few names replaced."""

    def __init__(self, module: Any, **replaced: Any) -> None:
        vars(self).update(replaced, _module=module)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)
