"""Python 3.11 removed the decorator that made a coroutine of a generator."""

import functools
import types
from typing import Any, Callable

from compat_shims.shim import Fallback


def coroutine(func: Callable[..., Any]) -> Callable[..., Any]:
    """Python 3.12's event loop takes only native coroutines, so a generator has to run inside one."""
    import inspect

    if inspect.iscoroutinefunction(func):
        return func
    awaitable: Any = types.coroutine(func) if inspect.isgeneratorfunction(func) else func

    @functools.wraps(func)
    async def native(*args: Any, **kwargs: Any) -> Any:
        result = awaitable(*args, **kwargs)
        return await result if inspect.isawaitable(result) else result

    return native


SHIMS = [
    Fallback(
        "asyncio.coroutine",
        coroutine,
        removed="3.11",
        fidelity="approximate",
        reason="The decorated function becomes a native coroutine function, whose results are awaited, not iterated.",
        fix="write `async def` and `await`",
    )
]
