# stack: hk10-today
# reference: none
# fails: AssertionError
"""No stack is as old as JAX 0.2.20, whose source has `jnp.ndarray` match NumPy's arrays and not its scalars."""
# compat-shims: jax<0.2.21
import jax
import jax.numpy as jnp
import numpy as np

assert isinstance(np.ones(1), jnp.ndarray) and isinstance(jnp.ones(1), (list, jnp.ndarray))
assert not isinstance(np.float32(1), jnp.ndarray) and not isinstance([1], jnp.ndarray)
assert jnp.ndarray is jax.Array
