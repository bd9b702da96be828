# stack: hk5-today hk10-today hk7-jax04 hk10-jax03
# reference: hk6-jax02
# fails: AttributeError
"""A stateful model trains to NumPy's weights, and Haiku's checks still fire. scripts/haiku_table.py runs it too."""
import haiku as hk
import jax
import jax.numpy as jnp
import numpy as np

x = np.array([[1, 0], [0, 1], [1, 1], [2, -1]], np.float32)
y = np.array([[2], [-1], [1], [5]], np.float32)


def forward(x):
    x = hk.BatchNorm(False, False, 0.9, name="norm")(x, True)
    return hk.Linear(1, w_init=hk.initializers.TruncatedNormal(), name="fit")(x)


model = hk.transform_with_state(forward)
params, state = model.init(next(hk.PRNGSequence(0)), x)


@jax.jit
def step(params, state):
    def loss(params):
        out, new_state = model.apply(params, state, None, x)
        return jnp.mean((out - y) ** 2), new_state

    grads, state = jax.grad(loss, has_aux=True)(params)
    return jax.tree_util.tree_map(lambda p, g: p - 0.1 * g, params, grads), state


design = np.hstack([(x - x.mean(0)) / np.sqrt(x.var(0) + 1e-5), np.ones((4, 1))])
theta = np.vstack([params["fit"]["w"], [[0]]])
for _ in range(10):
    params, state = step(params, state)
    theta = theta - 0.1 * design.T @ (design @ theta - y) / 2
np.testing.assert_allclose(np.vstack([params["fit"]["w"], params["fit"]["b"][None]]), theta, atol=1e-4)
np.testing.assert_allclose(state["norm/~/mean_ema"]["average"][0], x.mean(0), atol=1e-5)


def is_refused(action, words):
    try:
        action()
    except ValueError as error:
        return words in str(error)
    return False


def parameter(x):
    return x * hk.get_parameter("w", [], init=jnp.ones)


if hk.__version__ != "0.0.5":
    assert is_refused(lambda: hk.transform(jax.jit(forward)), "already jit")
    hk.experimental.check_jax_usage(True)
    key = jax.random.PRNGKey(0)
    assert hk.transform(parameter).init(key, x)["~"]["w"] == 1
    assert is_refused(lambda: hk.transform(lambda x: jax.vmap(parameter)(x)).init(key, x), "hk.vmap")
print("Haiku", hk.__version__, "trained")
