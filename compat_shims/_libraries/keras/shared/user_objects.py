"""Telling what the user gave Keras, and changing one such object."""

import numbers
from typing import Any

_NOT_USERS = ("keras.", "tf_keras.", "tensorflow.python.keras.", "compat_shims.")


def is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def is_users(thing: Any) -> bool:
    """Whether a class, function or object was defined outside Keras."""
    module = getattr(thing, "__module__", None) or ""
    return not isinstance(thing, str) and not (module + ".").startswith(_NOT_USERS)


def is_kind(thing: Any, class_name: str) -> bool:
    """By name, since TensorFlow 2.5 has two copies of each of Keras's classes."""
    return any(cls.__name__ == class_name for cls in type(thing).__mro__)


def override(instance: Any, name: str, value: Any) -> None:
    """Change one object, out of sight of Keras's attribute tracking, so that no other object pays for it."""
    vars(instance)[name] = value
