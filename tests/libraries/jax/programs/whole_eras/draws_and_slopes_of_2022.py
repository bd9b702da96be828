# stack: hk10-today jax06
# reference: hk10-jax03
# fails: tree_map
"""Samplers, corners and masks as JAX 0.3.20 had them, while a modern module in the same program keeps today's."""
# compat-shims: jax>=0.3.8,<0.4
import os

os.environ["XLA_FLAGS"] = "--xla_backend_optimization_level=0"

import jax
import jax.numpy as jnp
import numpy as np
from jax import nn, random

jax.tree_map
key, a, bfloat16 = random.PRNGKey(3), jnp.array([0.3, 0.9, 2.5]), jnp.bfloat16


def close(actual, expected):
    np.testing.assert_allclose(np.asarray(actual, float), expected, rtol=6e-3)


close(random.gamma(key, a), [0.31, 0.294, 2.63])
close(jax.jvp(lambda a: random.gamma(key, a), [a], [a / a])[1], [1.5547, 0.6368, 1.0971])
close(random.t(key, a, (3,)), [-0.907, -3.44, 1.12])
close(random.randint(key, (4,), 0, 100, jnp.uint8), [28, 53, 53, 21])
close(random.uniform(key, (3,), bfloat16), [0.203, 0.453, 0.0547])
close(nn.initializers.uniform(1.0)(key, (3,), bfloat16), [0.203, 0.453, 0.0547])

corners = jnp.array([-3.0, 0, 3, 6])
close(jax.vmap(jax.grad(nn.relu6))(corners), [0, 0.5, 1, 0.5])
close(nn.softmax(corners, where=corners > 0, initial=0), [0.000117, 0.00236, 0.0474, 0.953])
close(nn.log_softmax(corners, -1, corners > 0, 0), [-9.05, -6.05, -3.05, -0.0486])
assert not isinstance(np.ones(1), jnp.ndarray)

table = corners.reshape(2, 2)
for pick in (lambda x: x[-5, 1], lambda x: x.at[..., 5].get()[0], jax.jit(lambda x: x[None, jnp.array(5), 1:].sum())):
    assert not jax.grad(pick)(table).any()
value, slopes = jax.value_and_grad(lambda x: jax.vmap(lambda row, i: row[i])(x, jnp.array([-2, 5])).sum())(table)
assert (value, slopes.tolist()) == (3, [[1, 0], [0, 0]])

if not jax.__version__.startswith("0.3"):
    with open("current.py", "w") as file:
        file.write(
            "# compat-shims: jax>=0.7.1\n"
            "import jax, jax.numpy as jnp\n"
            "key, x = jax.random.PRNGKey(3), jnp.arange(2.0)\n"
            "assert abs(jax.random.gamma(key, jnp.array([0.3, 0.9, 2.5]))[0] - 0.108) < 1e-3\n"
            "assert abs(float(jax.random.uniform(key, (3,), jnp.bfloat16)[0]) - 0.602) < 1e-3\n"
            "assert jax.grad(lambda x: jax.nn.relu6(x))(6.0) == jax.nn.softmax(x, where=x > 0)[0] == 0\n"
            "assert jax.grad(lambda u: x.at[9].set(u).dot(x))(2.0) == 0\n"
            "assert jax.grad(lambda x: x[jnp.array(9)])(x)[1] == 1\n"
        )
    __import__("current")
