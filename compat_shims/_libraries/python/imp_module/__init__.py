"""Python 3.12 removed the `imp` module."""

from compat_shims.shim import Copyable, Namespace

SHIMS = [
    Namespace("imp", f"{__name__}.on_importlib:", removed="3.12", fix="use importlib"),
    Copyable(__name__),
]
