"""Tools that Keras 3 has of its own, and that Keras 2 took from TensorFlow."""

from typing import Any

from compat_shims.toolkit import is_running, resolve


def tree() -> Any:
    """For `flatten`, `map_structure` and `pack_sequence_as`."""
    return resolve("keras.tree" if is_running("keras", ">=3") else "tf.nest")


def ops() -> Any:
    """For the operations that both spell alike."""
    return resolve("keras.ops" if is_running("keras", ">=3") else "tf.math")
