# stack: hk10-today
# reference: hk10-jax04
# fails: module 'jax' has no attribute 'linear_util'
"""Haiku 0.0.10 is this program's only sign of age. It keeps its seeds and its checks."""
import functools
import os

import haiku as hk
import jax
import jax.numpy as jnp
import numpy as np
from numpy.testing import assert_allclose as close

# This has an effect only while no shim has started the backend.
os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=2"
assert jax.device_count() == 2

close(jax.random.uniform(jax.random.split(jax.random.PRNGKey(2021))[1], (3,)), [0.9276282, 0.9526105, 0.7821205], 1e-5)
weights = jax.device_put_replicated(jnp.arange(2.0), jax.devices())
close(jax.pmap(lambda w: jax.lax.psum(w, "i"), "i")(weights), [[0, 2], [0, 2]])

params = {"head": {"w": np.arange(6.0).reshape(3, 2) / 4, "b": np.array([0.5, -0.5])}}


def forward(x):
    return hk.Linear(2, name="head")(x)


x = np.array([[1, 0, -1]], np.float32)
close(hk.transform(functools.wraps(forward)(lambda x: forward(x))).apply(params, None, x), [[-0.5, -1.5]])
assert "head" in hk.experimental.tabulate(forward)(x)
for compiler in (jax.jit, jax.pmap):
    try:
        hk.transform(compiler(forward))
    except ValueError as error:
        assert "already jit" in str(error)
    else:
        raise AssertionError("a compiled function was accepted")
