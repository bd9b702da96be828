"""Tests of sizes by which old code chose what to build, as in `if x.shape != y.shape: x = project(x)`."""

import sys
from types import FrameType
from typing import Any

from tensorflow.python.framework.tensor_shape import Dimension, TensorShape

from compat_shims._libraries.tensorflow.execution_mode import switches
from compat_shims._libraries.tensorflow.shared import ages, refusing
from compat_shims._libraries.tensorflow.shared.operators import replace_operator
from compat_shims.toolkit import Change, frame_code

_LIBRARIES = ("tensorflow.", "keras.", "tf_keras.", "compat_shims.")


def treat_as_before(change: Change) -> None:
    if switches.is_eager_by_default():
        return
    replace_operator(change, TensorShape, "__eq__", _are_equal)
    if hasattr(Dimension, "__bool__"):
        replace_operator(change, Dimension, "__bool__", _is_true)


def _are_equal(change: Change, original: Any, shape: Any, other: Any) -> Any:
    """`!=` is derived from this."""
    result = original(shape, other)
    # A shape did equal itself, since lists compare their items by identity first.
    if result is True and None in (shape._dims or ()) and shape._dims is not getattr(other, "_dims", None):
        frame = sys._getframe(2)
        # So did two slices of one shape, which now look like any two. A check that they passed must not stop them.
        if _is_old(frame) and refusing.check_at(frame_code(frame), frame.f_lineno) is None:
            change.note()
            return False
    return result


def _is_true(change: Change, original: Any, size: Any) -> bool:
    if original(size):
        return True
    if _is_old(sys._getframe(2)):
        change.note()
        return True
    return False


def _is_old(frame: FrameType) -> bool:
    return not frame.f_globals.get("__name__", "").startswith(_LIBRARIES) and ages.is_old(frame_code(frame))
