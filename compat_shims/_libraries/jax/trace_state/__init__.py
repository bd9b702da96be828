"""The tracing internals from before JAX 0.4.36, by which libraries notice a side effect under a transform."""

from typing import Any, Dict, Optional

from compat_shims._libraries.jax.shared.history import alias, fallback
from compat_shims.shim import Fallback

_TRACING = f"{__name__}.trace_stack:"
_OPAQUE = "compare the results of jax.extend.core.get_opaque_trace_state()"
_LEVELS: Dict[str, Any] = {
    "fidelity": "approximate",
    "reason": "JAX has no levels of tracing any more. Ours change when a transform is entered, but have other values.",
    "fix": _OPAQUE,
}
_NO_UNITS = "JAX has no unit values any more, so no jaxpr holds this one."
_STACKLESS = ("TraceTag", "set_current_trace", "take_current_trace")
_HAS_STACK = "This JAX keeps a stack of traces, and cannot run an interpreter written for a current trace."
_REMOVE = "remove the code that handles it"


def raise_to_shaped(aval: Any, weak_type: Optional[bool] = None) -> Any:
    return aval if weak_type is None else aval.update(weak_type=weak_type)


def typeof(x: Any) -> Any:
    import jax

    aval = jax.core.get_aval(x)
    return getattr(jax.core, "raise_to_shaped", lambda shaped: shaped)(aval)


SHIMS = [
    fallback("jax.core.thread_local_state", _TRACING + "thread_local_state", **_LEVELS),
    fallback("jax.core.cur_sublevel", _TRACING + "cur_sublevel", **_LEVELS),
    *(Fallback("jax.core.Trace." + name, _TRACING + name, removed="0.4.36", **_LEVELS) for name in ("level", "main")),
    fallback("jax.core.MainTrace", _TRACING + "MainTrace", **_LEVELS),
    *(alias("jax.core." + name, "jax.extend.core." + name) for name in _STACKLESS),
    *(
        fallback("jax.core." + name, fidelity="placeholder", reason=_HAS_STACK, fix='pip install "jax>=0.4.36"')
        for name in _STACKLESS
    ),
    fallback("jax.core.extract_call_jaxpr", _TRACING + "extract_call_jaxpr", fix="read params['jaxpr'] of a jit"),
    fallback("jax.core.unit", _TRACING + "unit", reason=_NO_UNITS, fix=_REMOVE),
    fallback("jax.core.unitvar", _TRACING + "unitvar", reason=_NO_UNITS, fix=_REMOVE),
    fallback("jax.core.UnitVar", fidelity="placeholder", reason=_NO_UNITS, fix=_REMOVE),
    fallback(
        "jax.core.ConcreteArray",
        fidelity="placeholder",
        reason="No abstract value carries its concrete value any more.",
        fix="ask jax.extend.core.is_concrete(x)",
    ),
    fallback("jax.core.raise_to_shaped", raise_to_shaped, fix="write the abstract value itself"),
    fallback("jax.typeof", typeof),
    alias(
        "jax.interpreters.partial_eval.trace_to_jaxpr",
        "jax.interpreters.partial_eval.trace_to_jaxpr_nounits",
        fidelity="approximate",
        reason="The jaxpr has only the unknown inputs and outputs, with no units in place of the known ones.",
    ),
]
