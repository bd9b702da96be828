"""The functions of `cgi` that programs other than web servers had a use for. Python 3.13 removed the rest too."""

from typing import Dict, Tuple

from compat_shims.shim import Alias, Copyable, Fallback, Namespace

__all__ = ["parse_header"]


def parse_header(line: str) -> Tuple[str, Dict[str, str]]:
    from email.message import Message
    from email.utils import collapse_rfc2231_value

    message = Message()
    message["content-type"] = line
    parameters = (message.get_params() or [])[1:]
    return line.partition(";")[0].strip(), {name: collapse_rfc2231_value(value) for name, value in parameters if name}


def escape(s: str, quote: bool = False) -> str:
    escaped = s.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return escaped.replace('"', "&quot;") if quote else escaped


SHIMS = [
    Alias("cgi.parse_qs", "urllib.parse.parse_qs", removed="3.8"),
    Alias("cgi.parse_qsl", "urllib.parse.parse_qsl", removed="3.8"),
    Fallback("cgi.escape", escape, removed="3.8", fix="write html.escape(text, quote=False)"),
    Namespace(
        "cgi",
        f"{__name__}:",
        removed="3.13",
        fidelity="approximate",
        reason="Only escape, parse_header, parse_qs and parse_qsl are supplied.",
        fix="pip install legacy-cgi",
    ),
    Copyable(__name__),
]
