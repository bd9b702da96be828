"""Small conveniences of the definitions below.

A stand-in that `fix` copies into a project gets these for the toolkit's names. One that uses any other is not copied.
"""

import warnings
from importlib import import_module
from typing import Any, Callable, Optional


class Refusal(RuntimeError):
    """The old behaviour cannot be had."""


def warn(name: str, text: str) -> None:
    warnings.warn(f"{name}: {text}", stacklevel=2)


def require(module: str, install: Optional[str] = None) -> Any:
    return import_module(module)


def saved_as(name: str) -> Callable[[Any], Any]:
    """A pickle finds the definition in this module, under its own name."""
    return lambda definition: definition
