"""The types of jitted and pmapped functions, which Haiku names in order to reject such functions."""

from compat_shims.shim import Alias, Fallback

_MODULE = "jaxlib.xla_extension."
_NO_INSTANCES = "This jaxlib has no such type of compiled function, so no function is an instance of it."

SHIMS = [
    Fallback(_MODULE + "PmapFunction", fidelity="placeholder", added="0.1.72", reason=_NO_INSTANCES),
    Alias(_MODULE + "PjitFunction", _MODULE + "CompiledFunction", added="0.3.25"),
    Fallback(_MODULE + "PjitFunction", fidelity="placeholder", added="0.3.25", reason=_NO_INSTANCES),
    Alias(_MODULE + "CompiledFunction", _MODULE + "PjitFunction", removed="0.4.14"),
]
