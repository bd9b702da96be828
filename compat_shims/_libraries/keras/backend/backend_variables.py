"""The backend's functions for variables, made to take Keras 3's as well."""

from contextlib import contextmanager
from typing import Any, Iterable, Iterator, Tuple

import keras
import numpy as np
import tensorflow as tf
from keras.src.legacy import backend as legacy_backend
from tensorflow.python.ops.resource_variable_ops import ResourceVariable

from compat_shims._libraries.keras.tensors import op_arguments
from compat_shims.toolkit import Call


def set_value(x: Any, value: Any) -> None:
    x.assign(np.asarray(value, dtype=tf.as_dtype(x.dtype).as_numpy_dtype))


def batch_set_value(tuples: Iterable[Tuple[Any, Any]]) -> None:
    for variable, value in tuples:
        set_value(variable, value)


def variable(value: Any, dtype: Any = None, name: Any = None, constraint: Any = None) -> Any:
    """Standalone Keras ran a loss or a layer's call() once, to make a graph, so they could make variables."""
    if tf.is_symbolic_tensor(value) or op_arguments.is_symbolic(value):
        return tf.cast(value, dtype or keras.config.floatx())
    with for_this_trace(), tf.init_scope():
        value = tf.cast(value, dtype or keras.config.floatx()) if tf.is_tensor(value) else value
        return legacy_backend.variable(value, dtype, name, constraint)


@contextmanager
def for_this_trace() -> Iterator[None]:
    """tf.function refuses a variable that is made again when it traces again. These belong to one graph alone."""
    if not tf.inside_function() or tf.distribute.has_strategy():
        yield
        return
    # A graph holds its variables only weakly.
    graph = tf.compat.v1.get_default_graph()
    held = graph.own_variables = getattr(graph, "own_variables", [])

    def create(_: Any, initial_value: Any, **options: Any) -> Any:
        held.append(
            ResourceVariable(initial_value, **{key: options.get(key) for key in ("dtype", "name", "constraint")})
        )
        return held[-1]

    with tf.variable_creator_scope(create):
        yield


def allow_sums(call: Call, made: Any) -> Any:
    """`loss = K.variable(0.)` and then `loss += term` made a tensor, where TensorFlow 2 raises."""
    if type(made) is ResourceVariable:
        made.__class__, made._made_by = _Accumulating, call
        # The call is kept for the log alone, and must not keep the initial value.
        call.args, call.kwargs = (), {}
    return made


class _Accumulating(ResourceVariable):
    @property
    def ndim(self) -> int:
        """Keras 3's functions take a variable for a tensor, and ask it this."""
        return len(self.shape)

    def __iadd__(self, other: Any) -> Any:
        self._made_by.note("`+=` makes a new tensor and leaves the variable as it is.")
        return self + other

    def __isub__(self, other: Any) -> Any:
        return self.__iadd__(-other)
