"""The activations of `jax.nn`: their slopes at the corners, and what softmax gives where it is masked."""

from typing import Any

from compat_shims._libraries.jax.shared.old_calls import by_keyword, now_rejected, other_result, wants_old_result
from compat_shims.shim import Order
from compat_shims.toolkit import Call

_CORNERS = ("0.4.6", "Its slope at each corner was the mean of both sides, and is now 0.", "write it with jnp.clip")
_MASKED = ("0.4.12", "A masked entry was scaled like the others, and is now left out.", "ignore the masked entries")
_SOFTMAXES = ("jax.nn.softmax", "jax.nn.log_softmax")


def _with_old_corners(call: Call) -> Any:
    import jax
    import jax.numpy as jnp

    x = call.args[0] if call.args else call.kwargs.get("x")
    # Only a traced value can be differentiated.
    if not isinstance(x, jax.core.Tracer) or not wants_old_result(call):
        return call.proceed()
    name = call.shim.wraps.rpartition(".")[2]
    if name == "relu6":
        return jnp.minimum(jnp.maximum(x, 0), 6.0)
    gate = jnp.minimum(jnp.maximum(x + 3.0, 0), 6.0) / 6.0
    return gate if name == "hard_sigmoid" else x * gate


def _without_initial(call: Call) -> Any:
    by_keyword(call, 3, ["initial"])
    if call.kwargs.pop("initial", None) is not None:
        call.note("initial= only chose the shift that cancels out, and is no longer needed.")
    return call.proceed()


def _masked_like_the_rest(call: Call) -> Any:
    import jax
    import jax.numpy as jnp

    given = {"axis": -1, **dict(zip(("x", "axis", "where"), call.args)), **call.kwargs}
    if given.get("where") is None or not wants_old_result(call):
        return call.proceed()
    x: Any = given["x"]
    logs = x - jax.nn.logsumexp(jnp.where(given["where"], x, -jnp.inf), given["axis"], keepdims=True)
    return logs if call.shim.wraps.endswith("log_softmax") else jnp.exp(logs)


SHIMS = [
    *(
        other_result("jax.nn." + name, _with_old_corners, *_CORNERS)
        for name in ("relu6", "hard_sigmoid", "hard_silu", "hard_swish")
    ),
    *(
        entry
        for name in _SOFTMAXES
        for entry in now_rejected(name, _without_initial, "0.4.36", "remove initial=", ["initial"])
    ),
    *(other_result(name + ".masked", _masked_like_the_rest, *_MASKED, wraps=name) for name in _SOFTMAXES),
    *(Order(name, name, name + ".masked") for name in _SOFTMAXES),
]
