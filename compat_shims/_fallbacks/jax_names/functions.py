"""Removed functions and constants, in terms of what replaced them."""

from contextlib import contextmanager
from functools import partial
from typing import Any, Callable, Iterator, Optional

import jax
import jax.numpy as jnp

from compat_shims.toolkit import deliberate

NINF = float("-inf")
NZERO = -0.0
PZERO = 0.0


def _indexed(method: str) -> Callable[..., Any]:
    def update(x: Any, idx: Any, y: Any, indices_are_sorted: bool = False, unique_indices: bool = False) -> Any:
        operation = getattr(jnp.asarray(x).at[idx], method)
        return operation(y, indices_are_sorted=indices_are_sorted, unique_indices=unique_indices)

    return update


index_update = _indexed("set")
index_add = _indexed("add")
index_mul = _indexed("multiply")
index_min = _indexed("min")
index_max = _indexed("max")


def in1d(ar1: Any, ar2: Any, assume_unique: bool = False, invert: bool = False) -> Any:
    return jnp.isin(ar1, ar2, assume_unique=assume_unique, invert=invert).ravel()


def msort(a: Any) -> Any:
    return jnp.sort(a, axis=0)


def issubsctype(arg1: Any, arg2: Any) -> Any:
    return jnp.issubdtype(*(each if isinstance(each, type) else getattr(each, "dtype", each) for each in (arg1, arg2)))


def tie_in(x: Any, y: Any) -> Any:
    return y


def shuffle(key: Any, x: Any, axis: int = 0) -> Any:
    return jax.random.permutation(key, x, axis, independent=True)


threefry2x32_key = partial(jax.random.PRNGKey, impl="threefry2x32")
rbg_key = partial(jax.random.PRNGKey, impl="rbg")
unsafe_rbg_key = partial(jax.random.PRNGKey, impl="unsafe_rbg")


def sph_harm(m: Any, n: Any, theta: Any, phi: Any, n_max: Optional[int] = None) -> Any:
    from jax.scipy.special import sph_harm_y

    return sph_harm_y(n, m, phi, theta, n_max=n_max)


def disable_x64() -> Any:
    return jax.enable_x64(False)


def raise_to_shaped(aval: Any, weak_type: Optional[bool] = None) -> Any:
    return aval if weak_type is None else aval.update(weak_type=weak_type)


@contextmanager
def spmd_mode(new_val: str) -> Iterator[None]:
    """The modes only chose which operations on arrays of several hosts to refuse."""
    yield


def register_keypaths(ty: type, handler: Any) -> None:
    """Keys can only be given when a type is first registered, and show in nothing but paths."""


def xla_computation(fun: Any, static_argnums: Any = (), *, return_shape: bool = False, **options: Any) -> Any:
    backend = options.pop("backend", None)
    donated = options.pop("donate_argnums", ())
    refused = [name for name, value in options.items() if value]
    if refused:
        raise deliberate(NotImplementedError(f"compat_shims: jax.xla_computation cannot honour {refused[0]}= here."))
    placement = {"backend": backend} if backend else {}
    jitted = jax.jit(fun, static_argnums=static_argnums, donate_argnums=donated, keep_unused=True, **placement)

    def compute(*args: Any, **kwargs: Any) -> Any:
        computation = jitted.lower(*args, **kwargs).compiler_ir("hlo")
        return (computation, jitted.eval_shape(*args, **kwargs)) if return_shape else computation

    return compute
