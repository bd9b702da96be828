"""Where a Keras has its public names."""

from importlib import import_module
from typing import Any

from compat_shims.toolkit import is_running


def public_package(name: str) -> Any:
    """For `keras` or `tf_keras`. Until 2.13, `keras` was laid out as its source, and only tf.keras as documented."""
    if name == "keras" and not is_running("keras", ">=2.13"):
        return import_module("tensorflow").keras
    return import_module(name)
