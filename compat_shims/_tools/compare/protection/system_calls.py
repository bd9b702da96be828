"""The calls into Linux that `os` lacks."""

import ctypes
import os
import signal
from typing import Any

_SET_PARENT_DEATH_SIGNAL = 1


def call(name: str, *arguments: Any) -> int:
    """Text is passed as a path, and a number at the width of a register."""
    result = getattr(ctypes.CDLL(None, use_errno=True), name)(*map(_converted, arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return int(result)


def _converted(argument: Any) -> Any:
    if isinstance(argument, str):
        return os.fsencode(argument)
    return ctypes.c_long(argument) if isinstance(argument, int) else argument


def end_with_parent() -> None:
    call("prctl", _SET_PARENT_DEATH_SIGNAL, int(signal.SIGKILL), 0, 0, 0)
