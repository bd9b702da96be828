"""The public names of the installed Keras. Before 2.13 the package `keras` lacks many, and only tf.keras has all."""

from typing import Any

import keras as package
import tensorflow as tf

__all__ = ["keras", "package"]

keras: Any = package if hasattr(package.utils, "register_keras_serializable") else tf.keras
