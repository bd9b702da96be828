"""`==` on tensors and `isinstance` on variables, which no lookup of a name can adapt."""

import opcode
import sys
from functools import partial
from typing import Any

from compat_shims._fallbacks.tf1 import survey
from compat_shims.toolkit import Change, frame_code, users_program

_COMPARE = opcode.opmap["COMPARE_OP"]


def compare_elements_for_modern_code(change: Change) -> None:
    switches = sys.modules.get("compat_shims._fallbacks.tf1.switches")
    if switches is None or switches.reason is None or not survey.has_modern_file(users_program()):
        return
    import tensorflow as tf

    switches.intercept(change, tf.Tensor, "__eq__", partial(_compare, change, tf.equal))
    switches.intercept(change, tf.Tensor, "__ne__", partial(_compare, change, tf.not_equal))


def _compare(change: Change, elementwise: Any, original: Any, tensor: Any, other: Any) -> Any:
    result = original(tensor, other)
    frame = sys._getframe(2)
    is_operator = frame.f_code.co_code[frame.f_lasti] == _COMPARE
    if isinstance(result, bool) and other is not None and is_operator and survey.is_modern(frame_code(frame)):
        change.note()
        return elementwise(tensor, other)
    return result


def count_every_variable(change: Change) -> None:
    code = change.code
    if code is None or not code.mentions("Variable"):
        return
    import tensorflow as tf

    from compat_shims._fallbacks.tf1.switches import intercept

    new = next(base for base in tf.compat.v1.Variable.__mro__ if base.__name__ == "Variable")
    intercept(change, type(new), "__instancecheck__", partial(_is_instance, change, tf.compat.v1.Variable, new))


def _is_instance(change: Change, old: type, new: type, original: Any, cls: Any, value: Any) -> bool:
    # Read from a metaclass that only inherits it, `original` may be bound to the wrong class.
    metaclass: Any = type(new)
    if super(metaclass, cls).__instancecheck__(value):
        return True
    if cls is old and isinstance(value, new) and survey.is_old(frame_code(sys._getframe(2))):
        change.note()
        return True
    return False
