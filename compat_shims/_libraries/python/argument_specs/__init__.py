"""Python 3.11 removed `inspect.getargspec` and what went with it."""

from compat_shims.shim import Copyable, Fallback, Rewrite

_OURS = f"{__name__}.argspec:"

SHIMS = [
    Fallback("inspect.ArgSpec", _OURS + "ArgSpec", removed="3.11", fix="use inspect.FullArgSpec"),
    Fallback("inspect.getargspec", _OURS + "getargspec", removed="3.11", fix="use inspect.getfullargspec"),
    Fallback("inspect.formatargspec", _OURS + "formatargspec", removed="3.11", fix="write str(inspect.signature(f))"),
    Rewrite("python", f"{__name__}.to_getfullargspec:rewrites"),
    Copyable(__name__),
]
