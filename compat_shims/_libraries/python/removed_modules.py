"""Modules that Python 3.12 and 3.13 removed."""

from compat_shims.shim import Namespace

SHIMS = [
    Namespace("imp", ".removed_names.imp", removed="3.12", fix="use importlib"),
    Namespace(
        "cgi",
        ".removed_names.cgi",
        removed="3.13",
        fidelity="approximate",
        reason="Only escape, parse_header, parse_qs and parse_qsl are supplied.",
        fix="pip install legacy-cgi",
    ),
]
