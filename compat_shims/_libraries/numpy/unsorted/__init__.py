"""Entries for the tools, to be moved into their topics."""

from compat_shims.shim import Rewrite

SHIMS = [
    Rewrite("numpy", f"{__name__}.asscalar:rewrites"),
]
