"""The old description of a function's parameters, in terms of `getfullargspec`."""

import inspect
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
