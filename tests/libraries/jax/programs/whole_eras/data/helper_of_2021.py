import jax

DRAW = jax.random.uniform(jax.random.split(jax.random.PRNGKey(2021))[1], (3,))
SUMS = jax.tree_multimap(lambda left, right: left + right, {"a": 1}, {"a": 2})
