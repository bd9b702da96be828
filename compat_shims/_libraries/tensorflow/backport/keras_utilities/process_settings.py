"""The seed, the version and the registry of custom objects."""

import random
from typing import Any, Callable, Optional

import numpy as np
import tensorflow as tf

from compat_shims.toolkit import resolve


def set_random_seed(seed: int) -> None:
    if not isinstance(seed, int):
        raise ValueError(f"the seed must be an integer, not {seed!r}")
    random.seed(seed)
    np.random.seed(seed)
    resolve("tf.python.framework.random_seed.set_random_seed")(seed)


def version() -> str:
    return tf.keras.__version__ if hasattr(tf.keras, "__version__") else resolve("keras.__version__")


def register_keras_serializable(package: str = "Custom", name: Optional[str] = None) -> Callable[[Any], Any]:
    """This Keras saves an object under its own name, and later ones under the registered name, so both will load."""

    def register(thing: Any) -> Any:
        names = (thing.__name__, f"{package}>{name or thing.__name__}")
        tf.keras.utils.get_custom_objects().update(dict.fromkeys(names, thing))
        return thing

    return register
