"""A Haiku network with state and dropout, made and trained under jit."""
import sys

import haiku as hk
import jax
import jax.numpy as jnp
import numpy as np

RATE = float(sys.argv[1])


@hk.transform_with_state
def net(rows):
    hidden = hk.BatchNorm(True, True, 0.9)(hk.Linear(8)(rows), is_training=True)
    return hk.Linear(1)(hk.dropout(hk.next_rng_key(), 0.2, jax.nn.relu(hidden)))


def loss(params, state, key, rows):
    output, state = net.apply(params, state, key, rows)
    return jnp.mean((output - 1) ** 2), state


@jax.jit
def train(params, state, key, rows):
    gradients, state = jax.grad(loss, has_aux=True)(params, state, key, rows)
    return jax.tree_map(lambda value, gradient: value - RATE * gradient, params, gradients), state


key = jax.random.PRNGKey(0)
params, state = jax.jit(net.init)(key, np.ones((4, 3)))
while True:
    key, own = jax.random.split(key)
    params, state = train(params, state, own, np.random.rand(4, 3))
