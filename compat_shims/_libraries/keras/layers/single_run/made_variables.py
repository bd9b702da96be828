"""A variable that a Lambda's function makes is the same one at each call. It is no weight of the model's."""

from itertools import count
from typing import Any, List

import keras

from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Change


def make_once(change: Change, layer: Any, made: CodeAge) -> None:
    if not isinstance(layer, keras.layers.Lambda) or not made.is_old or keras.backend.backend() != "tensorflow":
        return
    import tensorflow as tf

    variables: List[Any] = []

    def call(original: Any, *args: Any, **kwargs: Any) -> Any:
        if "Variable" not in getattr(getattr(layer.function, "__code__", None), "co_names", ()):
            return original(*args, **kwargs)
        positions = count()

        def create(make: Any, initial_value: Any = None, **options: Any) -> Any:
            value = tf.get_static_value(initial_value) if tf.is_symbolic_tensor(initial_value) else initial_value
            if value is None:
                return make(initial_value=initial_value, **options)
            position = next(positions)
            if position == len(variables):
                change.note()
                with tf.init_scope():
                    variables.append(make(initial_value=value, **options))
            return variables[position]

        with tf.variable_creator_scope(create):
            outputs = original(*args, **kwargs)
        return tf.nest.map_structure(lambda each: each.value() if isinstance(each, tf.Variable) else each, outputs)

    around(layer, "call", call)
