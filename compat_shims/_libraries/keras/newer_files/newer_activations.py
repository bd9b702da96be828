"""The activations that Keras 2 lacks, and hard_sigmoid with Keras 3's slope."""

from typing import Any, Callable, Dict

import tensorflow as tf

from compat_shims._libraries.keras.newer_files.installed import keras
from compat_shims._libraries.keras.newer_files.saved_files import STAND_IN_PACKAGE


def _hard_sigmoid(x: Any) -> Any:
    return tf.nn.relu6(x + 3.0) / 6.0


def _gated(x: Any) -> Any:
    values, gates = tf.split(x, 2, axis=-1)
    return values * tf.sigmoid(gates)


_FORMULAS: Dict[str, Callable[[Any], Any]] = {
    "hard_sigmoid": _hard_sigmoid,
    "hard_silu": lambda x: x * _hard_sigmoid(x),
    "hard_swish": lambda x: x * _hard_sigmoid(x),
    "leaky_relu": lambda x: tf.nn.leaky_relu(x, 0.2),
    "relu6": tf.nn.relu6,
    "log_softmax": tf.nn.log_softmax,
    "log_sigmoid": tf.math.log_sigmoid,
    "celu": tf.nn.elu,
    "glu": _gated,
    "mish": lambda x: x * tf.tanh(tf.math.softplus(x)),
    "hard_tanh": lambda x: tf.clip_by_value(x, -1.0, 1.0),
    "tanh_shrink": lambda x: x - tf.tanh(x),
    "hard_shrink": lambda x: tf.where(tf.abs(x) > 0.5, x, tf.zeros_like(x)),
    "soft_shrink": lambda x: x - tf.clip_by_value(x, -0.5, 0.5),
    "squareplus": lambda x: (x + tf.sqrt(tf.square(x) + 4.0)) / 2.0,
    "sparse_sigmoid": lambda x: tf.clip_by_value((x + 1.0) / 2.0, 0.0, 1.0),
}


class _Activation:
    """An object, because Keras 2.15 cannot read an activation back from an .h5 file if that is a custom function."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.__name__ = f"{STAND_IN_PACKAGE}_{name}"

    def __call__(self, x: Any) -> Any:
        return _FORMULAS[self.name](x)

    def get_config(self) -> Dict[str, Any]:
        return {"name": self.name}

    @classmethod
    def from_config(cls, config: Dict[str, Any]) -> Any:
        return ACTIVATIONS[config["name"]]


_Activation.__name__ = f"{STAND_IN_PACKAGE}_Activation"
ACTIVATIONS = {name: _Activation(name) for name in _FORMULAS}
_NAMED: Any = (_Activation, *ACTIVATIONS.values())
keras.utils.get_custom_objects().update({each.__name__: each for each in _NAMED})
