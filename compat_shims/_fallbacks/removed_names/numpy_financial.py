"""The financial functions, from the package that took them over."""

from typing import Any

from compat_shims.toolkit import require


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(require("numpy_financial", "numpy-financial"), name)
