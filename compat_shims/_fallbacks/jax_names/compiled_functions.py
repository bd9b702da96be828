"""Recognising the result of `jax.pmap`, which has been a plain function since JAX 0.8."""

import sys
from types import FunctionType
from typing import Any

from compat_shims._fallbacks.jax_names.type_tests import class_of
from compat_shims.toolkit import NotApplicable, is_running


def pmap_function() -> Any:
    if "jaxlib._jax" not in sys.modules:
        raise NotApplicable("PmapFunction")
    real = getattr(sys.modules["jaxlib._jax"], "PmapFunction", None)
    if is_running("jax", "<0.8.0"):
        return real

    def is_pmapped(value: Any) -> bool:
        # A wrapper copies a function's name and module, but keeps its own globals.
        if isinstance(value, FunctionType):
            return value.__globals__.get("__name__") == "jax._src.pmap"
        return type(value) is real

    return class_of("PmapFunction", is_pmapped)
