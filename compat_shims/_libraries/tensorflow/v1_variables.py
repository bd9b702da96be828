"""Where the variables of tf.compat.v1 no longer behave as those of TensorFlow 1 did."""

import sys
from functools import partial
from typing import Any

from compat_shims._libraries.tensorflow.shared import ages
from compat_shims._libraries.tensorflow.shared.operators import replace_operator
from compat_shims.shim import Patch
from compat_shims.toolkit import Call, Change, frame_code


def regularize_once(change: Change) -> None:
    from tensorflow.python.ops import variable_scope

    if hasattr(variable_scope, "_LazyEvalTensor"):
        change.wrap("tf.python.ops.variable_scope._VariableStore._get_single_variable", _get_variable)


def _get_variable(call: Call) -> Any:
    import tensorflow.compat.v1 as tf
    from tensorflow.python.framework.ops import executing_eagerly_outside_functions

    name, regularizer = call.kwargs.get("name"), call.kwargs.get("regularizer")
    if not (name and regularizer) or name in call.instance._vars or executing_eagerly_outside_functions():
        return call.proceed()
    call.note()
    call.kwargs["regularizer"] = None
    variable = call.proceed()
    # A variable made inside a loop or a branch has its loss outside, like the variable itself.
    with tf.init_scope(), variable.graph.colocate_with(variable), tf.name_scope(name + "/Regularizer/"):
        loss = regularizer(variable)
    if loss is not None:
        variable.graph.add_to_collection(tf.GraphKeys.REGULARIZATION_LOSSES, loss)
    return variable


def count_every_variable(change: Change) -> None:
    code = change.code
    if code is None or not code.mentions("Variable"):
        return
    import tensorflow as tf

    new = next(base for base in tf.compat.v1.Variable.__mro__ if base.__name__ == "Variable")
    replace_operator(change, type(new), "__instancecheck__", partial(_is_instance, tf.compat.v1.Variable, new))


def _is_instance(old: type, new: type, change: Change, original: Any, cls: Any, value: Any) -> bool:
    # Read from a metaclass that only inherits it, `original` may be bound to the wrong class.
    metaclass: Any = type(new)
    if super(metaclass, cls).__instancecheck__(value):
        return True
    if cls is old and isinstance(value, new) and ages.is_old(frame_code(sys._getframe(2))):
        change.note()
        return True
    return False


SHIMS = [
    Patch(
        "tf.get_variable.regularizer",
        regularize_once,
        written_before="2.0",
        per_file=True,
        versions=">=2.0",
        reason="get_variable now calls its regularizer at each use, and collects a stand-in that is not a tensor.",
        fix="pass each regularization loss through tf.convert_to_tensor",
        symptom="'_LazyEvalTensor' object has no attribute",
    ),
    Patch(
        "tf.Variable.instances",
        count_every_variable,
        written_before="2.0",
        mentioning="isinstance",
        reason="A resource variable was an instance of TensorFlow 1's tf.Variable, and no longer is.",
        fix="test against tf.compat.v2.Variable",
        per_file=True,
        versions=">=2.0",
    ),
]
