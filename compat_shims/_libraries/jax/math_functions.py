"""Clipping, selecting, rounding, signs, and the other functions and constants of plain arithmetic."""

from typing import Any, Optional

from compat_shims._libraries.jax.shared.history import alias, fallback
from compat_shims._libraries.jax.shared.old_calls import (
    by_position,
    now_rejected,
    other_result,
    wants_old_result,
)
from compat_shims.shim import Clue, Meaning
from compat_shims.toolkit import Call

_FLOATS = "It gave floats for integers, and now gives integers."


def _old_clip(call: Call) -> Any:
    by_position(call, ["a"])
    return call.proceed()


def clip(arr: Any = None, min: Any = None, max: Any = None, **old_keywords: Any) -> Any:
    import jax.numpy as jnp

    given = {name: value for name, value in (("a", arr), ("a_min", min), ("a_max", max)) if value is not None}
    return jnp.asarray(arr) if list({**given, **old_keywords}) == ["a"] else jnp.clip(**given, **old_keywords)


def _where(call: Call) -> Any:
    by_position(call, ["condition", "x", "y"])
    return call.proceed()


def _sign(call: Call) -> Any:
    import jax.numpy as jnp

    result = call.proceed()
    if not jnp.iscomplexobj(result) or not wants_old_result(call):
        return result
    x = jnp.asarray(call.args[0])
    return jnp.sign(jnp.where(x.real == 0, x.imag, x.real)).astype(result.dtype)


def _rounded(call: Call) -> Any:
    import jax.numpy as jnp

    result = call.proceed()
    if jnp.issubdtype(result.dtype, jnp.inexact) or not wants_old_result(call):
        return result
    return jnp.true_divide(result, 1)


def sph_harm(m: Any, n: Any, theta: Any, phi: Any, n_max: Optional[int] = None) -> Any:
    from jax.scipy.special import sph_harm_y

    return sph_harm_y(n, m, phi, theta, n_max=n_max)


SHIMS = [
    *now_rejected(
        "jax.numpy.clip",
        _old_clip,
        "0.10.0",
        "pass the array by position",
        ["a"],
        renamed={"a_min": "min", "a_max": "max"},
    ),
    *(Clue("jax", since="0.4.27", name="jax.numpy.clip", keyword=keyword) for keyword in ("min", "max")),
    Meaning(
        "jax.numpy.clip",
        clip,
        changed="0.4.27",
        for_newer_code=True,
        reason="Its bounds were called a_min and a_max.",
        fix='pip install "jax>=0.4.27"',
        symptom="unexpected keyword argument 'min'",
    ),
    *now_rejected("jax.numpy.where", _where, "0.4.27", "pass them by position", ["condition", "x", "y"]),
    other_result("jax.numpy.sign", _sign, "0.4.24", "For complex x it is now x / abs(x).", "write jnp.sign(x.real)"),
    other_result("jax.numpy.ceil", _rounded, "0.4.31", _FLOATS, "convert to float first"),
    other_result("jax.numpy.floor", _rounded, "0.4.31", _FLOATS, "convert to float first"),
    alias("jax.numpy.fix", "jax.numpy.trunc"),
    alias("jax.numpy.pow", "jax.numpy.power"),
    *(alias("jax.numpy.a" + name, "jax.numpy.arc" + name) for name in "cos cosh sin sinh tan tan2 tanh".split()),
    alias("jax.numpy.trapz", ("jax.numpy.trapezoid", "jax.scipy.integrate.trapezoid")),
    alias("jax.numpy.trapezoid", "jax.numpy.trapz"),
    fallback("jax.scipy.special.sph_harm", sph_harm, fix="write jax.scipy.special.sph_harm_y(n, m, phi, theta)"),
    fallback("jax.numpy.NINF", float("-inf"), fix="write -jnp.inf"),
    fallback("jax.numpy.NZERO", -0.0, fix="write -0.0"),
    fallback("jax.numpy.PZERO", 0.0, fix="write 0.0"),
]
