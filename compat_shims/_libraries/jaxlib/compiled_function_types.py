"""The types of jitted and pmapped functions, which Haiku names in order to reject such functions."""

import sys
from types import FunctionType
from typing import Any

from compat_shims.shim import Alias, Fallback
from compat_shims.toolkit import NotApplicable, is_running

_MODULE = "jaxlib.xla_extension."
_NO_INSTANCES = "This jaxlib has no such type of compiled function, so no function is an instance of it."


def _pmap_function() -> Any:
    """The result of `jax.pmap` has been a plain function since JAX 0.8."""
    from compat_shims._libraries.jax.shared.type_tests import class_of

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


SHIMS = [
    Fallback(
        _MODULE + "PmapFunction",
        build=_pmap_function,
        added="0.1.72",
        removed="0.6.1",
        fix="upgrade the library that names it",
    ),
    Fallback(_MODULE + "PmapFunction", fidelity="placeholder", added="0.1.72", reason=_NO_INSTANCES),
    Alias(_MODULE + "PjitFunction", ("jaxlib._jax.PjitFunction", _MODULE + "CompiledFunction"), added="0.3.25"),
    Fallback(_MODULE + "PjitFunction", fidelity="placeholder", added="0.3.25", reason=_NO_INSTANCES),
    Alias(_MODULE + "CompiledFunction", ("jaxlib._jax.PjitFunction", _MODULE + "PjitFunction"), removed="0.4.26"),
]
