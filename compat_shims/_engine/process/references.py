"""Importing what an entry names."""

import sys
from importlib import import_module
from typing import Any

from compat_shims._engine.process import names
from compat_shims._engine.process.state import ABSENT


def load(reference: Any) -> Any:
    """The object for `"module:name"`, or the module for `"module:"`. Anything but a string stands for itself."""
    if not isinstance(reference, str):
        return reference
    module, _, attribute = reference.partition(":")
    value = import_module(module)
    for part in filter(None, attribute.split(".")):
        value = getattr(value, part)
    return value


def real_attribute(owner: Any, attribute: str) -> Any:
    value = getattr(owner, attribute, ABSENT)
    if value is ABSENT and names.is_module(owner) and "__path__" in vars(owner) and not names.is_supplied(owner):
        # Importing by another of the package's names would run the module a second time.
        package = next((name for name in names.of_module(owner) if name in sys.modules), owner.__name__)
        return import_if_there(f"{package}.{attribute}")
    return value


def import_if_there(name: str) -> Any:
    try:
        return sys.modules.get(name) if names.is_supplied(sys.modules.get(name)) else import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return ABSENT
