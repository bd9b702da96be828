"""The types of jitted and pmapped functions, which Haiku names in order to reject such functions."""

from compat_shims.shim import Alias, Fallback

_MODULE = "jaxlib.xla_extension."
_NO_INSTANCES = "This jaxlib has no such type of compiled function, so no function is an instance of it."

SHIMS = [
    Fallback(
        _MODULE + "PmapFunction",
        build=".jax_names.compiled_functions:pmap_function",
        added="0.1.72",
        removed="0.6.1",
        fix="upgrade the library that names it",
    ),
    Fallback(_MODULE + "PmapFunction", fidelity="placeholder", added="0.1.72", reason=_NO_INSTANCES),
    Alias(_MODULE + "PjitFunction", ("jaxlib._jax.PjitFunction", _MODULE + "CompiledFunction"), added="0.3.25"),
    Fallback(_MODULE + "PjitFunction", fidelity="placeholder", added="0.3.25", reason=_NO_INSTANCES),
    Alias(_MODULE + "CompiledFunction", ("jaxlib._jax.PjitFunction", _MODULE + "PjitFunction"), removed="0.4.26"),
]
