"""Making, reshaping and casting arrays, and asking what kind of value something is."""

from typing import Any, Tuple

from compat_shims._libraries.jax.shared.history import alias, fallback
from compat_shims._libraries.jax.shared.old_calls import other_result, wants_old_result
from compat_shims.shim import Adapt, Meaning, Order
from compat_shims.toolkit import Call

_RESHAPE = "jax.numpy.reshape"


def matrix_transpose(x: Any) -> Any:
    import jax.numpy as jnp

    return jnp.swapaxes(x, -1, -2)


def unstack(x: Any, *, axis: int = 0) -> Tuple[Any, ...]:
    import jax.numpy as jnp

    return tuple(jnp.moveaxis(x, axis, 0))


def astype(x: Any, dtype: Any, *, copy: bool = False) -> Any:
    import jax.numpy as jnp

    return jnp.array(x, dtype=float if dtype is None else dtype, copy=copy)


def issubsctype(arg1: Any, arg2: Any) -> Any:
    import jax.numpy as jnp

    return jnp.issubdtype(*(each if isinstance(each, type) else getattr(each, "dtype", each) for each in (arg1, arg2)))


def _isscalar(call: Call) -> Any:
    import numpy as np

    result = call.proceed()
    element = call.args[0] if call.args else None
    is_new_answer = result and not np.isscalar(element) and not getattr(element, "weak_type", False)
    return False if is_new_answer and wants_old_result(call) else result


SHIMS = [
    *(
        Meaning(f"jax.numpy.empty{like}", f"jax.numpy.zeros{like}", changed="0.11.0", reason="It used to give zeros.")
        for like in ("", "_like")
    ),
    alias("jax.lax.zeros_like_array", "jax.numpy.zeros_like"),
    Adapt(_RESHAPE, renamed={"newshape": "shape"}, changed="0.6.0", for_old_code=True),
    Order(_RESHAPE, _RESHAPE + ".lists", _RESHAPE),
    alias("jax.numpy.concat", "jax.numpy.concatenate"),
    alias("jax.numpy.permute_dims", "jax.numpy.transpose"),
    fallback("jax.numpy.matrix_transpose", matrix_transpose),
    fallback("jax.numpy.unstack", unstack),
    alias("jax.numpy.bool", "jax.numpy.bool_"),
    fallback("jax.numpy.astype", astype),
    fallback("jax.numpy.issubsctype", issubsctype, fix="write jnp.issubdtype(a.dtype, b)"),
    other_result(
        "jax.numpy.isscalar", _isscalar, "0.4.35", "It is now true of any array with no axes.", "use np.isscalar"
    ),
]
