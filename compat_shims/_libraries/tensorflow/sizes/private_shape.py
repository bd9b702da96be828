"""`tensor._shape` was the shape. It is now a pair from C++, so that `_shape[-1]` is a flag and counts as 0."""

import sys
from typing import Any

from tensorflow.python.framework import ops

from compat_shims._libraries.tensorflow.shared import ages
from compat_shims.toolkit import Change, frame_code


def give_to_old_code(change: Change) -> None:
    facts = change.code.facts if change.code else None
    cls: Any = getattr(ops, "SymbolicTensor", None)
    reads = facts.attributes.get("_shape", ()) if facts else ()
    if cls is None or "_shape" in vars(cls) or all(getattr(node.value, "id", "") == "self" for node in reads):
        return
    real = cls._shape

    def _shape(tensor: Any) -> Any:
        frame = sys._getframe(1)
        if frame.f_globals.get("__name__", "").startswith("tensorflow.") or not ages.is_old(frame_code(frame)):
            return real.__get__(tensor)
        change.note()
        return tensor.shape

    change.set(cls, "_shape", property(_shape))
