"""`functions.placeholder` here is ours on Keras 3. Keras 2 has its own, though not always in the public module."""

from importlib import import_module
from typing import Any

from compat_shims.toolkit import is_running, resolve


class _File:
    def __init__(self, file: str) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        if is_running("keras", ">=3"):
            return getattr(import_module("." + self._file, __package__), name)
        return resolve(("keras.src.backend." if is_running("keras", ">=2.13") else "keras.backend.") + name)


functions, operations, phase, sessions = map(_File, ["functions", "operations", "phase", "sessions"])
