"""Recent functions of JAX, in terms of what an older one has."""

import re
from contextlib import contextmanager
from functools import partial
from typing import Any, Iterator, Optional, Tuple, Union

import jax
import jax.numpy as jnp
import numpy as np

from compat_shims.toolkit import deliberate, resolve

ArrayLike = Union[jnp.ndarray, np.ndarray, np.bool_, np.number, bool, int, float, complex]
DTypeLike = Union[str, type, np.dtype]


class prng_key(np.generic):
    """No dtype is of this kind on a JAX without typed keys."""


def version_info() -> Tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", jax.__version__)[:3]))


def default_prng_impl() -> Any:
    name = getattr(jax.config, "jax_default_prng_impl", "threefry2x32")
    return resolve(f"jax._src.prng.{name.replace('2x32', '')}_prng_impl")


def _check_impl(impl: Optional[str]) -> None:
    if impl not in (None, getattr(jax.config, "jax_default_prng_impl", "threefry2x32")):
        raise deliberate(NotImplementedError(f"compat_shims: on this JAX, set jax_default_prng_impl to use {impl!r}."))


def key(seed: Any, *, impl: Optional[str] = None) -> Any:
    _check_impl(impl)
    return jax.random.PRNGKey(seed)


def key_data(keys: Any) -> Any:
    return keys.unsafe_raw_array() if hasattr(keys, "unsafe_raw_array") else jnp.asarray(keys)


def wrap_key_data(key_bits_array: Any, *, impl: Optional[str] = None) -> Any:
    _check_impl(impl)
    return jnp.asarray(key_bits_array)


def clone(key: Any) -> Any:
    """Only the check for reused keys, which this JAX lacks, tells a key from its clone."""
    return key


def typeof(x: Any) -> Any:
    aval = jax.core.get_aval(x)
    return getattr(jax.core, "raise_to_shaped", lambda shaped: shaped)(aval)


def block_until_ready(x: Any) -> Any:
    for leaf in jax.tree_util.tree_leaves(x):
        if hasattr(leaf, "block_until_ready"):
            leaf.block_until_ready()
    return x


@contextmanager
def named_scope(name: str) -> Iterator[None]:
    yield


def astype(x: Any, dtype: Any, *, copy: bool = False) -> Any:
    return jnp.array(x, dtype=float if dtype is None else dtype, copy=copy)


def matrix_transpose(x: Any) -> Any:
    return jnp.swapaxes(x, -1, -2)


def unstack(x: Any, *, axis: int = 0) -> Tuple[Any, ...]:
    return tuple(jnp.moveaxis(x, axis, 0))


def clip(arr: Any = None, min: Any = None, max: Any = None, **old_keywords: Any) -> Any:
    given = {name: value for name, value in (("a", arr), ("a_min", min), ("a_max", max)) if value is not None}
    return jnp.asarray(arr) if list({**given, **old_keywords}) == ["a"] else jnp.clip(**given, **old_keywords)


def shard_map(f: Any = None, *, mesh: Any, in_specs: Any, out_specs: Any, check_vma: bool = True) -> Any:
    options = {"mesh": mesh, "in_specs": in_specs, "out_specs": out_specs, "check_rep": check_vma}
    earlier = partial(resolve("jax.experimental.shard_map.shard_map"), **options)
    return earlier if f is None else earlier(f)
