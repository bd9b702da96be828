# title: RLax
# package: rlax==0.0.4
# needs: chex==0.1.0 optax==0.1.0 toolz==0.12.0
# home needs: dm-tree==0.1.8
# home: hk6-jax02
# stack: today
# runs: Its tests of values, returns, policy gradients and distributions, in their jitted variants
# first try: Other numbers

import os

# Compiling takes far longer than these small programs run.
os.environ["JAX_DISABLE_MOST_OPTIMIZATIONS"] = "1"

from outcome import run_tests

FILES = "base clipping distributions losses multistep policy_gradients transforms value_learning vtrace".split()
run_tests(
    "-k",
    "not without_jit and not pmap and not _device",
    "--pyargs",
    *["rlax._src.{}_test".format(name) for name in FILES],
)
