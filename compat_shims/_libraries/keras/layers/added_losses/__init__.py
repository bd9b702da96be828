"""Losses, metrics and updates that a layer or model adds by itself."""

from typing import List

from compat_shims.shim import Shim

SHIMS: List[Shim] = []
