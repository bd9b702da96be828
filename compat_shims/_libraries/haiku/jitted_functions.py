"""Haiku refuses to transform a jitted function, but knows one only if it comes from a JAX of its own time."""

from functools import partial
from typing import Any

from compat_shims.shim import Adapt, Explain
from compat_shims.toolkit import Call, deliberate, is_running

_CHECK = "haiku._src.transform.check_not_jax_transformed"
_ALREADY_JITTED = "hk.transform got an already jitted function. Jit its init or apply instead."


def _refuse(call: Call, type_name: str, on_jax: str = "") -> Any:
    if call.args and type(call.args[0]).__name__ == type_name and is_running("jax", on_jax):
        call.note()
        raise deliberate(ValueError(_ALREADY_JITTED))
    return call.proceed()


SHIMS = [
    Adapt(
        _CHECK,
        partial(_refuse, type_name="CompiledFunction"),
        versions=">=0.0.15",
        reason="This Haiku knows a jitted function by the name of its type, and this JAX has another.",
        fix='pip install "jax>=0.4.23"',
    ),
    Adapt(
        _CHECK,
        # Before 0.4.14 this Haiku ran without us, and a program may count on being let through.
        partial(_refuse, type_name="PjitFunction", on_jax=">=0.4.14,<0.4.26"),
        versions=">=0.0.6,<0.0.10",
        reason="This jaxlib still has the type that Haiku looks for, but jax.jit no longer returns it.",
        fix='pip install "dm-haiku>=0.0.10"',
    ),
    Explain(
        "haiku.jit",
        removed="0.0.7",
        reason="Haiku no longer compiles part of a transformed function.",
        fix="remove it, and call jax.jit on the apply function",
    ),
]
