"""Calling Python from compiled code: `host_callback` is gone, and `pure_callback` must be told how to batch."""

from typing import Any

from compat_shims._libraries.jax.shared.history import fallback
from compat_shims._libraries.jax.shared.old_calls import now_rejected
from compat_shims.shim import Patch
from compat_shims.toolkit import Call

_CALLBACKS = {
    "id_tap": "jax.debug.callback",
    "id_print": "jax.debug.print",
    "call": "jax.experimental.io_callback",
    "barrier_wait": "jax.effects_barrier",
}
_HOST = "jax.experimental.host_callback."
_OURS = f"{__name__}.host_callback:"
_NEWER_CALLBACKS = (
    "It runs on JAX's newer callbacks: under vmap it is called once for each element, and `transforms` is always empty."
)


def _pure_callback(call: Call) -> Any:
    # Left in place, the keyword would now be handed on to the callback.
    if call.kwargs.get("vmap_method") is None and call.era().precedes(call.shim.changed or ""):
        method = "legacy_vectorized" if call.kwargs.pop("vectorized", False) else "sequential"
        call.note(f"Passing vmap_method={method!r}.")
        call.kwargs["vmap_method"] = method
    return call.proceed()


SHIMS = [
    *now_rejected("jax.pure_callback", _pure_callback, "0.6.0", "pass vmap_method=", ["vectorized"]),
    *(
        fallback(_HOST + name, _OURS + name, fidelity="approximate", reason=_NEWER_CALLBACKS, fix="use " + new)
        for name, new in _CALLBACKS.items()
    ),
    # Until it went, the module kept these two, which only raised.
    *(
        Patch(
            _HOST + name + ".stub",
            _OURS + "replace_stub",
            after=_HOST[:-1],
            versions=">=0.4.35,<0.8",
            fidelity="approximate",
            reason=_NEWER_CALLBACKS,
            fix="use " + _CALLBACKS[name],
            symptom="jax.experimental.host_callback has been deprecated since March 2024",
        )
        for name in ("call", "id_tap")
    ),
]
