# stack: today
# reference: hk6-jax02
# fails: has no attribute 'DeviceArray'
"""A script with no sign of its age gets the seeded numbers of the only JAX on which its old package ran."""
import os
import sys

import jax
from numpy.testing import assert_allclose

os.mkdir("site-packages")
with open("site-packages/noisy.py", "w") as file:
    file.write(
        "import jax\n"
        "import jax.numpy as jnp\n"
        "Array = jnp.DeviceArray\n"
        "Device = jax.lib.xla_extension.Device\n"
        "def noise():\n"
        "    return jax.random.uniform(jax.random.split(jax.random.PRNGKey(2021))[1], (3,))\n"
    )
sys.path.append(os.path.abspath("site-packages"))

import noisy

assert_allclose(jax.jit(noisy.noise)(), [0.9276282, 0.9526105, 0.7821205], 1e-5)
