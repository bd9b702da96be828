# stack: hk10-today
# reference: hk10-today
# fails: never
"""Probes tell the truth, no function is wrapped, and seeds give today's numbers."""
import jax
import jax.numpy as jnp
import numpy as np

x = jnp.arange(4.0)
assert not any(hasattr(jax, name) for name in ("tree_map", "linear_util", "xla", "device_put_replicated"))
assert not hasattr(x, "split") and not hasattr(jax.config, "FLAGS") and not callable(x.device)
for function in (jnp.clip, jnp.take, jnp.array, jnp.sum, jax.tree_util.tree_map, jax.lax.cond):
    assert "compat_shims" not in type(function).__module__ and not hasattr(function, "_self_shim")
try:
    from jax.core import Primitive
except ImportError:
    Primitive = None
assert Primitive is None

np.testing.assert_allclose(jax.random.uniform(jax.random.PRNGKey(0), (3,)), [0.947667, 0.9785799, 0.33229148], 1e-6)
np.testing.assert_array_equal(jnp.take(x, jnp.array([1, 9])), [1, np.nan])
