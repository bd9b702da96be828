"""The standard library's removed functions."""

import functools
import html
import inspect
import types
from collections import namedtuple
from typing import Any, Callable, Mapping, Optional, Sequence

ArgSpec = namedtuple("ArgSpec", "args varargs keywords defaults")


def getargspec(func: Any) -> ArgSpec:
    """Annotated functions are accepted, since libraries have annotated what old code inspects."""
    spec = inspect.getfullargspec(func)
    if spec.kwonlyargs:
        raise ValueError(f"{func!r} has keyword-only parameters, which only inspect.getfullargspec can describe")
    return ArgSpec(spec.args, spec.varargs, spec.varkw, spec.defaults)


def formatargspec(
    args: Sequence[str],
    varargs: Optional[str] = None,
    varkw: Optional[str] = None,
    defaults: Optional[Sequence[Any]] = None,
    kwonlyargs: Optional[Sequence[str]] = (),
    kwonlydefaults: Optional[Mapping[str, Any]] = None,
    annotations: Optional[Mapping[str, Any]] = None,
    formatarg: Callable[[str], str] = str,
    formatvarargs: Callable[[str], str] = "*{}".format,
    formatvarkw: Callable[[str], str] = "**{}".format,
    formatvalue: Callable[[Any], str] = "={!r}".format,
    formatreturns: Callable[[str], str] = " -> {}".format,
    formatannotation: Callable[[Any], str] = inspect.formatannotation,
) -> str:
    values = {**dict(zip(reversed(args), reversed(defaults or ()))), **(kwonlydefaults or {})}
    hints = {name: formatannotation(hint) for name, hint in (annotations or {}).items()}

    def parameter(name: str) -> str:
        hint = ": " + hints[name] if name in hints else ""
        return formatarg(name) + hint + (formatvalue(values[name]) if name in values else "")

    parts = list(map(parameter, args))
    if varargs or kwonlyargs:
        parts.append(formatvarargs(parameter(varargs)) if varargs else "*")
    parts.extend(map(parameter, kwonlyargs or ()))
    if varkw:
        parts.append(formatvarkw(parameter(varkw)))
    return f"({', '.join(parts)})" + (formatreturns(hints["return"]) if "return" in hints else "")


def gcd(a: Any, b: Any) -> Any:
    """Unlike math.gcd, this takes fractions and floats, and its result has the sign of `b`."""
    return gcd(b, a % b) if b else a


def escape(s: str, quote: bool = False) -> str:
    escaped = html.escape(s, quote=False)
    return escaped.replace('"', "&quot;") if quote else escaped


def coroutine(func: Callable[..., Any]) -> Callable[..., Any]:
    """Python 3.12's event loop takes only native coroutines, so a generator has to run inside one."""
    if inspect.iscoroutinefunction(func):
        return func
    awaitable: Any = types.coroutine(func) if inspect.isgeneratorfunction(func) else func

    @functools.wraps(func)
    async def native(*args: Any, **kwargs: Any) -> Any:
        result = awaitable(*args, **kwargs)
        return await result if inspect.isawaitable(result) else result

    return native
