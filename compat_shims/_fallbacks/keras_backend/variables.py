"""The backend's functions for variables, made to take Keras 3's as well."""

from typing import Any, Iterable, List, Tuple

import keras
import numpy as np
import tensorflow as tf
from keras.src.legacy import backend as legacy_backend
from tensorflow.python.ops.resource_variable_ops import ResourceVariable

from compat_shims._fallbacks.keras_backend import arguments
from compat_shims.toolkit import Refusal, note


def get_value(x: Any) -> Any:
    if arguments.is_symbolic(x):
        from compat_shims._fallbacks.keras_backend import functions

        return functions.Function([], x)([])
    x = arguments.plain_variables(x) if isinstance(x, keras.Variable) else x
    if tf.is_tensor(x) and not tf.compat.v1.executing_eagerly_outside_functions():
        from compat_shims._fallbacks.keras_backend import sessions

        return sessions.get_session().run(x)
    return legacy_backend.get_value(legacy_backend.to_dense(x))


def set_value(x: Any, value: Any) -> None:
    x.assign(np.asarray(value, dtype=tf.as_dtype(x.dtype).as_numpy_dtype))


def batch_set_value(tuples: Iterable[Tuple[Any, Any]]) -> None:
    for variable, value in tuples:
        set_value(variable, value)


def variable(value: Any, dtype: Any = None, name: Any = None, constraint: Any = None) -> Any:
    """Standalone Keras ran a loss or a layer's call() once, to make a graph, so they could make variables."""
    if tf.is_symbolic_tensor(value) or arguments.is_symbolic(value):
        return tf.cast(value, dtype or keras.config.floatx())
    with tf.init_scope():
        value = tf.cast(value, dtype or keras.config.floatx()) if tf.is_tensor(value) else value
        return legacy_backend.variable(value, dtype, name, constraint)


def allow_sums(made: Any) -> Any:
    """`loss = K.variable(0.)` and then `loss += term` made a tensor, where TensorFlow 2 raises."""
    if type(made) is ResourceVariable:
        made.__class__ = _Accumulating
    return made


class _Accumulating(ResourceVariable):
    def __iadd__(self, other: Any) -> Any:
        note("keras.backend.variable", "`+=` makes a new tensor and leaves the variable as it is.")
        return self + other

    def __isub__(self, other: Any) -> Any:
        return self.__iadd__(-other)


class Update:
    """An assignment that waits for K.function to compute its value."""

    def __init__(self, variable: Any, value: Any, how: str = "assign") -> None:
        self.variable, self.needs, self.how = variable, [value], how

    def apply(self, values: List[Any]) -> None:
        getattr(self.variable, self.how)(tf.cast(values[0], self.variable.dtype))


def as_update(update: Any) -> Any:
    if hasattr(update, "needs"):
        return update
    if isinstance(update, (tuple, list)) and not isinstance(update[1], tf.__internal__.EagerTensor):
        return Update(*update)
    raise Refusal(
        "compat_shims: an update for this K.function depends on no input, so it was computed once, beforehand, "
        "where Keras 2 computed it at each call. Assign to the variable where the function is called."
    )
