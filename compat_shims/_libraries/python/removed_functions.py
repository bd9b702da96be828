"""Functions that the standard library removed between Python 3.8 and 3.13."""

import sys

from compat_shims.shim import Alias, Explain, Fallback

_OURS = ".removed_names.standard_library:"

SHIMS = [
    Alias(
        "time.clock",
        "time.perf_counter" if sys.platform == "win32" else "time.process_time",
        removed="3.8",
        reason="It gave wall time on Windows, and processor time elsewhere.",
    ),
    Alias("cgi.parse_qs", "urllib.parse.parse_qs", removed="3.8"),
    Alias("cgi.parse_qsl", "urllib.parse.parse_qsl", removed="3.8"),
    Fallback("cgi.escape", _OURS + "escape", removed="3.8", fix="write html.escape(text, quote=False)"),
    *(
        Explain(name, removed="3.8", reason="Python no longer identifies Linux distributions.", fix="use distro.id()")
        for name in ("platform.dist", "platform.linux_distribution")
    ),
    Alias("base64.encodestring", "base64.encodebytes", removed="3.9"),
    Alias("base64.decodestring", "base64.decodebytes", removed="3.9"),
    Fallback("fractions.gcd", _OURS + "gcd", removed="3.9", fix="write math.gcd, whose result is never negative"),
    Fallback("inspect.ArgSpec", _OURS + "ArgSpec", removed="3.11", fix="use inspect.FullArgSpec"),
    Fallback("inspect.getargspec", _OURS + "getargspec", removed="3.11", fix="use inspect.getfullargspec"),
    Fallback("inspect.formatargspec", _OURS + "formatargspec", removed="3.11", fix="write str(inspect.signature(f))"),
    Fallback(
        "asyncio.coroutine",
        _OURS + "coroutine",
        removed="3.11",
        fidelity="approximate",
        reason="The decorated function becomes a native coroutine function, whose results are awaited, not iterated.",
        fix="write `async def` and `await`",
    ),
    Alias("configparser.SafeConfigParser", "configparser.ConfigParser", removed="3.12"),
]
