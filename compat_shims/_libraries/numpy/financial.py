"""The financial functions, from the package that took them over."""

from functools import partial
from typing import Any

from compat_shims.shim import Fallback


def _from_package(name: str) -> Any:
    from compat_shims.toolkit import require

    return getattr(require("numpy_financial", "numpy-financial"), name)


SHIMS = [
    Fallback(
        "np." + name,
        build=partial(_from_package, name),
        removed="1.20",
        reason="The financial functions moved to the numpy-financial package.",
        fix="pip install numpy-financial, and write numpy_financial." + name,
    )
    for name in ("fv", "ipmt", "irr", "mirr", "nper", "npv", "pmt", "ppmt", "pv", "rate")
]
