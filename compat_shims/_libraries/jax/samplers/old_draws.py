"""The old draws. Only the samplers at the bottom changed, so JAX's own functions are run on top of those."""

import inspect
from functools import lru_cache, partial
from types import FunctionType
from typing import Any, Callable, Dict

import jax
import jax.numpy as jnp

from compat_shims._libraries.jax.shared.old_calls import wants_old_result
from compat_shims.toolkit import Call, doubt

_T_GOT_TWO_KEYS = "0.4.5"


def from_gamma(call: Call) -> Any:
    if not wants_old_result(call):
        return call.proceed()
    name, era = call.function.__name__, call.era()
    if name == "t" and era.is_unsure_of(_T_GOT_TWO_KEYS):
        doubt(era, call.shim.wraps, _T_GOT_TWO_KEYS)
    has_one_key = name == "t" and era.precedes(_T_GOT_TWO_KEYS)
    return _functions_over(_gamma_of_one_key if has_one_key else _old_gamma)[name](*call.args, **call.kwargs)


def bfloat16(call: Call) -> Any:
    if not any(map(_is_bfloat16, (*call.args[1:], *call.kwargs.values()))) or not wants_old_result(call):
        return call.proceed()
    return _functions_over(_old_bits)[call.function.__name__](*call.args, **call.kwargs)


def narrow_integers(call: Call) -> Any:
    """They were drawn in their own width, as the function inside `randint` still does."""
    result = call.proceed()
    if result.dtype.itemsize >= 4 or not wants_old_result(call):
        return result
    given = inspect.signature(call.function).bind(*call.args, **call.kwargs).arguments
    bounds = {name: given[name] for name in ("minval", "maxval")}
    return _installed()["_randint"](key=_typed(given["key"]), shape=result.shape, dtype=result.dtype, **bounds)


def _installed() -> Dict[str, Any]:
    """The globals of the module that defines the samplers."""
    return inspect.unwrap(jax.random.fold_in).__globals__


@lru_cache(maxsize=None)
def _functions_over(replacements: Callable[[], Dict[str, Any]]) -> Dict[str, Any]:
    """Copies of JAX's functions that find the replacements, and each other, among their globals.

    The copies are not jitted, since a compiled function is shared with all code that calls it.
    """
    installed = _installed()
    copies = dict(installed)
    for name, value in installed.items():
        function = inspect.unwrap(value) if callable(value) else None
        if isinstance(function, FunctionType) and function.__globals__ is installed:
            copies[name] = FunctionType(function.__code__, copies, name, function.__defaults__, function.__closure__)
            copies[name].__kwdefaults__ = function.__kwdefaults__
    copies.update(replacements())
    return copies


def _old_gamma() -> Dict[str, Any]:
    return {"gamma": partial(_gamma, False), "loggamma": partial(_gamma, True)}


def _gamma_of_one_key() -> Dict[str, Any]:
    """`t` drew both its normal and its gamma from the first half of its key."""
    return {**_old_gamma(), "_split": lambda key: [jax.random.split(key)[0]] * 2}


def _old_bits() -> Dict[str, Any]:
    draw = _installed()["_random_bits"]

    def top_of_sixteen(key: Any, width: int, *args: Any, **kwargs: Any) -> Any:
        if width != 8:
            return draw(key, width, *args, **kwargs)
        return (draw(key, 16, *args, **kwargs) >> 8).astype(jnp.uint8)

    return {"_random_bits": top_of_sixteen}


def _gamma(is_log: bool, key: Any, a: Any, shape: Any = None, dtype: Any = None, **later_options: Any) -> Any:
    a = jnp.asarray(a, jax.dtypes.canonicalize_dtype(dtype or float))
    return _jitted_gamma(is_log, key, a if shape is None else jnp.broadcast_to(a, shape))


@partial(jax.custom_jvp, nondiff_argnums=(0,))
def _draw_gamma(is_log: bool, key: Any, a: Any) -> Any:
    """Below 1, a draw for a + 1 is scaled by a power of a uniform number. That was u, and is now 1 - u."""
    is_small = a < 1
    sample = _installed()["gamma"](key, jnp.where(is_small, a + 1, a), dtype=a.dtype)
    keys = jax.random.split(key, a.size)
    u = jax.vmap(lambda each: _installed()["uniform"](jax.random.split(each)[1], (), a.dtype))(keys).reshape(a.shape)
    if is_log:
        return jnp.log(sample) + jnp.where(is_small, jnp.log(u) / a, 0)
    return jnp.maximum(sample * jnp.where(is_small, u ** (1 / a), 1), jnp.finfo(a.dtype).tiny)


@_draw_gamma.defjvp
def _gamma_tangent(is_log: bool, primals: Any, tangents: Any) -> Any:
    key, a = primals
    drawn = _draw_gamma(is_log, key, a)
    sample = jnp.maximum(jnp.exp(drawn), jnp.finfo(a.dtype).tiny) if is_log else drawn
    slope = jax.lax.random_gamma_grad(a, sample)
    return drawn, tangents[1] * (slope / sample if is_log else slope)


_jitted_gamma = jax.jit(_draw_gamma, static_argnums=0)


def _typed(key: Any) -> Any:
    return key if jnp.issubdtype(key.dtype, jax.dtypes.prng_key) else jax.random.wrap_key_data(key)


def _is_bfloat16(array_or_type: Any) -> bool:
    named = getattr(array_or_type, "dtype", array_or_type)
    return named is jnp.bfloat16.dtype.type or (isinstance(named, (str, jnp.dtype)) and named == "bfloat16")
