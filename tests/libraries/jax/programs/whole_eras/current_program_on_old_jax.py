# stack: hk10-jax03 hk6-jax02 hk7-jax04
# reference: today
# fails: AttributeError
"""Today's spellings on a JAX that has none of them."""
import jax
import jax.numpy as jnp
import numpy as np
from numpy.testing import assert_allclose as close


def scaled(x: jax.typing.ArrayLike) -> jax.Array:
    return jnp.clip(x, min=0.0, max=2.0)


key = jax.random.key(7)
close(jax.random.key_data(key), [0, 7])
close(jax.random.normal(jax.random.clone(key), (2,)), jax.random.normal(jax.random.PRNGKey(7), (2,)))

tree = jax.tree.map(scaled, {"a": jnp.array([[-1.0, 1.0], [3.0, 2.0]])})
(leaf,) = jax.tree.leaves(tree)
assert isinstance(leaf, jax.Array) and not isinstance(np.ones(1), jax.Array)
assert jax.typeof(leaf).shape == (2, 2)
close(jnp.concat(jnp.unstack(leaf, axis=1)), [0, 2, 1, 2])

from jax.extend.core import Primitive

assert isinstance(jax.lax.sin_p, Primitive)
