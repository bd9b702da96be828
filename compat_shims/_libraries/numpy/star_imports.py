"""Since NumPy 2.0, `from numpy import *` hides some built-in functions, so that `max(x, 0)` takes 0 for an axis."""

import re
import sys

from compat_shims.shim import Patch
from compat_shims.toolkit import Change, Code

_BUILTINS = ("max", "min", "round", "abs", "pow", "bool")


def uncover_builtins(change: Change) -> None:
    from compat_shims._libraries.numpy.shared import ages

    exported = vars(sys.modules["numpy"])
    for code, namespace in ages.old_modules(change):
        hidden = [name for name in _BUILTINS if name in namespace and namespace[name] is exported[name]]
        for name in hidden:
            if not _is_bound(name, code):
                del namespace[name]
                if re.search(rf"(?<![\w.]){name}\(", code.text):
                    change.note(because=ages.why_old(code))


def _is_bound(name: str, code: Code) -> bool:
    """Whether the file, or an earlier cell, has asked for NumPy's by name."""
    if code.facts is not None:
        return code.facts.scope.lookup(name) is not None
    return bool(re.search(rf"(?m)\bimport\b.*\b{name}\b|^{name} *=", code.text))


SHIMS = [
    Patch(
        "np.star_import",
        uncover_builtins,
        beside_old_code=True,
        versions=">=2.0",
        reason="`from numpy import *` left Python's " + ", ".join(_BUILTINS) + " alone, and now hides them.",
        fix="import the names that you use",
    )
]
