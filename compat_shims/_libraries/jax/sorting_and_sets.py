"""Sorting, quantiles, distinct values and membership."""

from typing import Any

from compat_shims._libraries.jax.shared.history import fallback
from compat_shims._libraries.jax.shared.old_calls import by_keyword, now_rejected, other_result, wants_old_result
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call


def _sort(call: Call) -> Any:
    by_keyword(call, 2, ["kind", "order"])
    if call.kwargs.pop("kind", None) is not None:
        call.note("JAX's sort was stable whatever the kind, and still is by default.")
    return call.proceed()


def _unique(call: Call) -> Any:
    result = call.proceed()
    given = dict(zip(("ar", "return_index", "return_inverse"), call.args), **call.kwargs)
    place = 2 if given.get("return_index") else 1
    if not given.get("return_inverse") or result[place].ndim == 1 or not wants_old_result(call):
        return result
    return (*result[:place], result[place].ravel(), *result[place + 1 :])


def msort(a: Any) -> Any:
    import jax.numpy as jnp

    return jnp.sort(a, axis=0)


def in1d(ar1: Any, ar2: Any, assume_unique: bool = False, invert: bool = False) -> Any:
    import jax.numpy as jnp

    return jnp.isin(ar1, ar2, assume_unique=assume_unique, invert=invert).ravel()


SHIMS = [
    *now_rejected("jax.numpy.sort", _sort, "0.4.28", "write stable=True", ["kind"]),
    *now_rejected("jax.numpy.argsort", _sort, "0.4.28", "write stable=True", ["kind"]),
    fallback("jax.numpy.msort", msort, fix="write jnp.sort(a, axis=0)"),
    *(
        Adapt("jax.numpy." + name, renamed={"interpolation": "method"}, changed="0.8.0", for_old_code=True)
        for name in ("quantile", "nanquantile", "percentile", "nanpercentile")
    ),
    other_result(
        "jax.numpy.unique", _unique, "0.4.24", "The inverse was flat, and now has the input's shape.", "ravel it"
    ),
    fallback("jax.numpy.in1d", in1d, fix="write jnp.isin(a, b).ravel()"),
]
