"""Single names that the standard library dropped in favour of another."""

import sys
from typing import Any

from compat_shims.shim import Alias, Copyable, Explain, Fallback


def gcd(a: Any, b: Any) -> Any:
    """Unlike math.gcd, this takes fractions and floats, and its result has the sign of `b`."""
    return gcd(b, a % b) if b else a


SHIMS = [
    Alias(
        "time.clock",
        "time.perf_counter" if sys.platform == "win32" else "time.process_time",
        removed="3.8",
        reason="It gave wall time on Windows, and processor time elsewhere.",
    ),
    *(
        Explain(name, removed="3.8", reason="Python no longer identifies Linux distributions.", fix="use distro.id()")
        for name in ("platform.dist", "platform.linux_distribution")
    ),
    Alias("base64.encodestring", "base64.encodebytes", removed="3.9"),
    Alias("base64.decodestring", "base64.decodebytes", removed="3.9"),
    Fallback("fractions.gcd", gcd, removed="3.9", fix="write math.gcd, whose result is never negative"),
    Alias("configparser.SafeConfigParser", "configparser.ConfigParser", removed="3.12"),
    Copyable(__name__),
]
