"""Entries for the tools, to be moved into their topics."""

from compat_shims.shim import Hazard

SHIMS = [
    Hazard("colab", f"{__name__}.colab_address:find"),
]
