"""Keras 1's variations on the dense layer."""

from typing import Any, Dict, Tuple

import keras
import tensorflow as tf

_PARTS = {
    "init": keras.initializers,
    "W_regularizer": keras.regularizers,
    "b_regularizer": keras.regularizers,
    "W_constraint": keras.constraints,
    "b_constraint": keras.constraints,
}


class _Keras1Dense(keras.layers.Layer):
    def __init__(self, init: Any, bias: bool = True, **kwargs: Any) -> None:
        kwargs["init"] = init
        parts = {name: module.get(kwargs.pop(name, None)) for name, module in _PARTS.items()}
        super().__init__(**kwargs)
        self.__dict__.update(parts, bias=bias)

    def _matrix(self, shape: Tuple[int, ...]) -> Any:
        parts = {"regularizer": self.W_regularizer, "constraint": self.W_constraint}
        return self.add_weight(name="W", shape=shape, initializer=self.init, **parts)

    def _offset(self, shape: Tuple[int, ...]) -> Any:
        parts = {"regularizer": self.b_regularizer, "constraint": self.b_constraint}
        return self.add_weight(name="b", shape=shape, initializer="zeros", **parts) if self.bias else 0.0

    def get_config(self) -> Dict[str, Any]:
        parts = {name: module.serialize(getattr(self, name)) for name, module in _PARTS.items()}
        return {**super().get_config(), **parts, "bias": self.bias}


class MaxoutDense(_Keras1Dense):
    def __init__(self, output_dim: int, nb_feature: int = 4, init: Any = "glorot_uniform", **kwargs: Any) -> None:
        super().__init__(init, **kwargs)
        self.output_dim = output_dim
        self.nb_feature = nb_feature

    def build(self, input_shape: Tuple[int, ...]) -> None:
        self.W = self._matrix((self.nb_feature, input_shape[1], self.output_dim))
        self.b = self._offset((self.nb_feature, self.output_dim))

    def call(self, inputs: Any) -> Any:
        return tf.reduce_max(tf.einsum("bi,pio->bpo", inputs, self.W) + self.b, axis=1)

    def get_config(self) -> Dict[str, Any]:
        return {**super().get_config(), "output_dim": self.output_dim, "nb_feature": self.nb_feature}


class Highway(_Keras1Dense):
    def __init__(self, init: Any = "glorot_uniform", activation: Any = None, **kwargs: Any) -> None:
        super().__init__(init, **kwargs)
        self.activation = keras.activations.get(activation)

    def build(self, input_shape: Tuple[int, ...]) -> None:
        size = input_shape[1]
        self.W = self._matrix((size, size))
        self.W_carry = self.add_weight(name="W_carry", shape=(size, size), initializer=_afresh(self.init))
        self.b = self._offset((size,))
        self.b_carry = self.add_weight(name="b_carry", shape=(size,), initializer="ones") if self.bias else 0.0

    def call(self, inputs: Any) -> Any:
        gate = tf.sigmoid(tf.matmul(inputs, self.W_carry) + self.b_carry)
        return gate * self.activation(tf.matmul(inputs, self.W) + self.b) + (1 - gate) * inputs

    def get_config(self) -> Dict[str, Any]:
        return {**super().get_config(), "activation": keras.activations.serialize(self.activation)}


def _afresh(initializer: Any) -> Any:
    return initializer.from_config(initializer.get_config()) if hasattr(initializer, "get_config") else initializer


def TimeDistributedDense(output_dim: int, input_length: Any = None, **kwargs: Any) -> Any:
    """A Dense layer acts on each step by itself."""
    if kwargs.get("input_dim") is not None:
        kwargs["input_shape"] = (input_length, kwargs.pop("input_dim"))
    return keras.layers.Dense(output_dim, **kwargs)
