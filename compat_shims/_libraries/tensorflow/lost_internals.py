"""The cause and the cure for a private name that is gone, and that no other topic supplies."""

import sys
from itertools import accumulate
from types import ModuleType
from typing import Optional, Set

from compat_shims._libraries.tensorflow.shared.missing import forwarder
from compat_shims.shim import Explain, Patch, Rule
from compat_shims.toolkit import Change, NotApplicable, Unavailable, is_under, kept, resolve

_ROOTS = ("tensorflow.python", "tensorflow.core")
_REASON = "This is a private name, and TensorFlow changes or deletes those without notice."
_FIX = (
    "if an installed library uses it, pip install --upgrade that library; otherwise use the public API, or install "
    "the TensorFlow that the code was written for"
)


class _Lacking(Set[str]):
    """The private names that the files read so far use, and that were not there when they were read."""


def watch_what_is_used(change: Change) -> None:
    facts = change.code.facts if change.code else None
    uses = facts.uses if facts else ()
    for name in {use.name for use in uses if is_under(use.name, _ROOTS) and not use.conditional}:
        for prefix in accumulate(name.split("."), "{}.{}".format):
            parent, _, attribute = prefix.rpartition(".")
            module = sys.modules.get(parent)
            if prefix in sys.modules or attribute in getattr(module, "__dict__", ()):
                continue
            kept(_Lacking).add(prefix)
            if type(module) is ModuleType and "__getattr__" not in vars(module):
                change.set(module, "__getattr__", forwarder(parent, parent))


def _explain(full_name: str) -> Optional[Explain]:
    """The rest of the catalog is asked first, with this rule out of the way."""
    kept(_Lacking).discard(full_name)
    try:
        resolve(full_name)
    except NotApplicable:
        kept(_Lacking).add(full_name)
        return Explain(full_name.replace("tensorflow", "tf", 1), reason=_REASON, fix=_FIX, dates_code=False)
    except Unavailable:
        pass
    return None


class _UsedNames(Rule):
    """Watching every private module would slow TensorFlow down."""

    def covers(self, name: str) -> bool:
        return name.startswith(_ROOTS) and name in kept(_Lacking)


SHIMS = [
    Patch(
        "tf.lost_internals",
        watch_what_is_used,
        mentioning="tensorflow.",
        per_file=True,
        reason="Only the private modules that a file uses are watched for names that they have lost.",
        fix=_FIX,
    ),
    _UsedNames("tf.lost_internals", _explain, under=_ROOTS, reason=_REASON, fix=_FIX),
]
