# title: Optax
# package: optax==0.1.3
# needs: chex==0.1.5 toolz==0.12.0
# home needs: dm-tree==0.1.8
# home: hk10-jax03
# stack: today
# runs: Twelve optimizers take three steps; its tests of losses, schedules, clipping and updates, without jit
# first try: Other numbers

import os

# Compiling takes far longer than these small programs run.
os.environ["JAX_DISABLE_MOST_OPTIMIZATIONS"] = "1"

import jax
import jax.numpy as jnp
import optax
from outcome import keep, made_up, run_tests

x, y = made_up("x", (8, 3)), jax.nn.one_hot(jnp.arange(8) % 2, 2)
start = {"w": jnp.asarray(made_up("w", (3, 2))), "b": jnp.ones(2)}


def loss(params):
    return optax.softmax_cross_entropy(x @ params["w"] + params["b"], y).mean()


def trained(optimizer):
    def step(carry, _):
        params, state = carry
        updates, state = optimizer.update(jax.grad(loss)(params), state, params)
        return (optax.apply_updates(params, updates), state), None

    return jax.lax.scan(step, (start, optimizer.init(start)), None, 3)[0][0]["w"] - start["w"]


for name in "adabelief adafactor adagrad adamw fromage lamb lars noisy_sgd radam rmsprop yogi".split():
    keep(name, trained(getattr(optax, name)(0.1)))
accumulating = optax.MultiSteps(optax.chain(optax.clip_by_global_norm(0.1), optax.adam(0.1)), 2)
keep("accumulated", trained(accumulating))
FILES = "base clipping combine constrain loss numerics schedule update utils".split()
run_tests("-k", "not with_jit and not pmap and not _device", "--pyargs", *["optax._src.{}_test".format(name) for name in FILES])
