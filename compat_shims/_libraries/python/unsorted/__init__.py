"""Entries for the tools, to be moved into their topics."""

from compat_shims.shim import Rewrite

SHIMS = [
    Rewrite("python", f"{__name__}.getargspec:rewrites"),
]
