# stack: hk10-today
# reference: today
# fails: module 'jax' has no attribute 'linear_util'
"""An old library in the process changes nothing for current code, and takes its typed keys."""
import haiku as hk
import jax
import jax.numpy as jnp
import numpy as np

key = jax.random.key(0)
np.testing.assert_allclose(jax.random.uniform(key, (3,)), [0.947667, 0.9785799, 0.33229148], rtol=1e-6)
np.testing.assert_array_equal(jnp.take(jnp.arange(4.0), jnp.array([1, 9])), [1, np.nan])
assert jnp.floor(jnp.array([1])).dtype == np.int32

model = hk.transform(lambda x: hk.Linear(2)(x))
assert jax.tree.map(jnp.shape, model.init(key, jnp.ones(3))) == {"linear": {"b": (2,), "w": (3, 2)}}
try:
    float(jnp.ones(1))
except TypeError:
    pass
else:
    raise AssertionError("current code must still get this error")
