"""One lock for all programs, since threads can import files and ask for verdicts at the same time.

Nothing that holds it imports a user's module or a library, so it cannot deadlock with an import.
"""

import os
from functools import wraps
from threading import RLock
from types import SimpleNamespace
from typing import Any, Callable, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_shared = SimpleNamespace(lock=RLock())


def locked(function: Function) -> Function:
    @wraps(function)
    def with_lock(*args: Any) -> Any:
        with _shared.lock:
            return function(*args)

    return cast(Function, with_lock)


def _renew() -> None:
    """The thread that held it does not exist in a forked child."""
    _shared.lock = RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew)
