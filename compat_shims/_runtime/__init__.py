"""A pickle of format 1 names a wrapped function through `compat_shims._runtime.supplying.resolve`."""

from compat_shims._engine.patching.saved_names import Homes
from compat_shims._engine.patching.supplying import resolve


def _find(module: str, attribute: str) -> object:
    if (module, attribute) != ("supplying", "resolve"):
        raise AttributeError(attribute)
    return resolve


Homes(__name__, _find).switch_on()
