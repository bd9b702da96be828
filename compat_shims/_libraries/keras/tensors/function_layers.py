"""TensorFlow's functions as steps of a functional model, which Keras 2 made of them by itself."""

from typing import Any, Callable, Dict

import keras
import tensorflow as tf


def as_layer(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, made to take symbolic tensors too. Load such a model by building it and calling `load_weights`."""

    def apply(*args: Any, **kwargs: Any) -> Any:
        tensors = [each for each in tf.nest.flatten((args, kwargs)) if keras.backend.is_keras_tensor(each)]
        if not tensors:
            return function(*args, **kwargs)

        def compute(values: Any) -> Any:
            real = {id(tensor): value for tensor, value in zip(tensors, values)}
            given, named = tf.nest.map_structure(lambda each: real.get(id(each), each), (args, kwargs))
            return function(*given, **named)

        return FunctionLayer(compute)(tensors)

    return apply


@keras.saving.register_keras_serializable("legacy_helpers")
class FunctionLayer(keras.layers.Layer):
    def __init__(self, compute: Callable[[Any], Any]) -> None:
        super().__init__(autocast=False)
        self.compute = compute

    def call(self, values: Any) -> Any:
        return self.compute(values)

    def get_config(self) -> Dict[str, Any]:
        return {"name": self.name}

    @classmethod
    def from_config(cls, config: Dict[str, Any]) -> Any:
        raise ValueError("A model file cannot hold a TensorFlow function. Build the model, and call load_weights.")
