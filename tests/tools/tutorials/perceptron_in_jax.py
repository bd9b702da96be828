# stack: today
# reference: hk10-jax03
"""A perceptron is trained with a tree of parameters."""

import jax
import jax.numpy as jnp


def loss(params, x, y):
    return jnp.mean((jnp.clip(x @ params["w"], a_min=0) - y) ** 2)


params = {"w": jax.random.normal(jax.random.PRNGKey(0), (2,))}
gradients = jax.grad(loss)(params, jnp.ones((3, 2)), jnp.ones(3))
params = jax.tree_util.tree_map(lambda value, gradient: value - 0.1 * gradient, params, gradients)
