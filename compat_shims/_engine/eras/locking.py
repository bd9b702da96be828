"""One lock for all programs, since threads can import files and ask for verdicts at the same time.

Nothing that holds it imports a user's module or a library, so it cannot deadlock with an import.
"""

import os
from functools import wraps
from threading import RLock
from typing import Any, Callable, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_lock = [RLock()]


def locked(function: Function) -> Function:
    @wraps(function)
    def with_lock(*args: Any) -> Any:
        with _lock[0]:
            return function(*args)

    return cast(Function, with_lock)


def _renew() -> None:
    """The thread that held it does not exist in a forked child."""
    _lock[0] = RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew)
