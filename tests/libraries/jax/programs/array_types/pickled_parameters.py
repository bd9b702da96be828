# stack: hk10-today jax06
# reference: hk10-jax03
# fails: No module named 'jax._src.device_array'
"""Load Haiku parameters pickled under JAX 0.3.20; they must come back as JAX arrays and predict as NumPy does."""
import pickle

import jax
import jax.numpy as jnp
import numpy as np

with open("data/params_jax_0_3_20.pkl", "rb") as file:
    params = pickle.load(file)
assert isinstance(params["head"]["w"], jax.Array)
assert params["head"]["w"].dtype == np.float32


@jax.jit
def predict(params, x):
    return jnp.dot(x, params["head"]["w"]) + params["head"]["b"]


x = np.array([[1, 0, -1], [2, 1, 0.5]], np.float32)
expected = x @ (np.arange(6).reshape(3, 2) / 4) + [0.5, -0.5]
np.testing.assert_allclose(predict(params, x), expected)

params["head"]["b"] = params["head"]["b"].at[0].add(1.0)
again = pickle.loads(pickle.dumps(params))
np.testing.assert_allclose(predict(again, x), expected + [1, 0])
