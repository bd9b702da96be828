"""The functions of keys that only some releases have, in terms of `PRNGKey`."""

from functools import partial
from typing import Any, Optional

import jax
import jax.numpy as jnp
import numpy as np

from compat_shims.toolkit import deliberate, resolve

threefry2x32_key = partial(jax.random.PRNGKey, impl="threefry2x32")
rbg_key = partial(jax.random.PRNGKey, impl="rbg")
unsafe_rbg_key = partial(jax.random.PRNGKey, impl="unsafe_rbg")


class prng_key(np.generic):
    """No dtype is of this kind on a JAX without typed keys."""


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


def shuffle(key: Any, x: Any, axis: int = 0) -> Any:
    return jax.random.permutation(key, x, axis, independent=True)
