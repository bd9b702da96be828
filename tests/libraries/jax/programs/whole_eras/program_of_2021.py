# stack: hk5-today jax06
# reference: hk6-jax02
# fails: No module named 'jax.config'
"""Names, arguments and results of JAX 0.2. The expected values are that JAX's."""
import io

from jax.config import config
import jax
import jax.numpy as jnp
import jax.scipy.linalg
import numpy as np
from jax import core, linear_util
from jax.experimental import host_callback, optimizers, stax
from jax.lib import xla_bridge
from numpy.testing import assert_allclose as close

v = jnp.array([1.0, 2, 3, 4])
m = v.reshape(2, 2)
key = jax.random.PRNGKey(3)


def seeds():
    close(jax.random.uniform(jax.random.split(jax.random.PRNGKey(2021))[1], (3,)), [0.9276282, 0.9526105, 0.7821205], 1e-5)
    close(jax.random.shuffle(key, m), [[1, 4], [3, 2]])


def configuration():
    config.enable_omnistaging()
    config.update("jax_omnistaging", True)
    assert config.omnistaging_enabled and not config.FLAGS.jax_platform_name
    assert xla_bridge.get_backend().platform == v.device().platform == "cpu"


def indexed_updates():
    close(jax.ops.index_update(m, jax.ops.index[:, 0], 0.0), [[0, 2], [0, 4]])
    close(jax.ops.index_add(np.zeros(2), np.array([1, 1]), 2.0), [0, 4])
    close(jax.ops.index_max(v, jax.ops.index[:3], 2.5), [2.5, 2.5, 3, 4])


def out_of_range_is_clamped():
    indices = jnp.array([1, 9, -1, -9])
    for take in (jnp.take, lambda v, i: v.take(i), lambda v, i: jnp.take_along_axis(v, i, 0)):
        close(take(v, indices), [2, 4, 4, 1])
        close(jax.jit(take)(v, indices), [2, 4, 4, 1])
    close(jax.grad(lambda u: v.at[9].set(u).dot(v))(2.0), 4)
    close(jax.grad(lambda u: v.at[indices[:2]].add(u).dot(v))(v[:2]), [2, 4])
    close(jax.grad(lambda u: v.at[indices[:2]].mul(u, unique_indices=True).dot(v))(v[:2]), [4, 16])


def other_results():
    close(jnp.linalg.solve(jnp.stack([m + 5 * jnp.eye(2)] * 2), m), [[0.104, 0.188], [0.396, 0.312]], atol=1e-3)
    close(jnp.sign(jnp.array([3 + 4j])), [1])
    close(jax.jit(lambda: jnp.empty(3))(), [0, 0, 0])
    assert jnp.unique(m, return_inverse=True)[1].shape == (4,)
    assert len(jnp.meshgrid(v, v) + jnp.broadcast_arrays(v, 1)) == 4
    assert jnp.ceil(jnp.array([1])).dtype == np.float32 and not jnp.isscalar(v[0])


def arguments():
    close(jnp.clip(a=v, a_min=2.0), [2, 2, 3, 4])
    close(jnp.where(condition=v > 1, x=v, y=0), [0, 2, 3, 4])
    close(jnp.argsort(-v, -1, "stable"), [3, 2, 1, 0])
    close(jnp.reshape(v, newshape=(2, 2)), m)
    close(jnp.quantile(v, 0.4, interpolation="lower"), 2)
    close(jax.scipy.linalg.solve(2 * jnp.eye(2), v[:2], sym_pos=True), [0.5, 1])
    close(jax.lax.cond(False, 1.0, lambda a: a + 1, 2.0, lambda a: a * 3), 6)
    close(jax.lax.dot(v, v, jax.lax.Precision.HIGHEST), 30)
    close(jax.remat(lambda a: 2 * a, concrete=False)(1.0), 2)


def inputs():
    close(jnp.hstack([[1], [2]]), [1, 2])
    close(jnp.linalg.norm([3.0, 4.0]), 5)
    close(jnp.cross(v[:2], v[2:]), -2)
    close(jnp.sum(v, where=jnp.array([1, 0, 1, 0])), 4)
    assert float(v[1:2]) == 2 and "%.1f" % m[:1, :1] == "1.0"
    assert jax.tree_multimap(lambda a, b: a + b, {"a": None, "b": 1}, {"a": 2, "b": 1}) == {"a": None, "b": 2}


def array_types():
    assert isinstance(v, jnp.DeviceArray) and not isinstance(np.ones(1), jax.xla.DeviceArray)
    assert not jax.jit(lambda x: isinstance(x, jax.xla.DeviceArray))(v)
    assert isinstance(jax.pmap(lambda x: x)(m[:1]), jax.pxla.ShardedDeviceArray)
    assert not isinstance(v, jax.pxla.ShardedDeviceArray) and not isinstance(key, jax.random.KeyArray)
    close(jax.jit(lambda x: x.split(2)[1])(v), [3, 4])
    close(jnp.product(v.tile(2)), 576)


def modules():
    init, update, params_of = optimizers.sgd(0.5)
    close(params_of(update(0, v, init(v))), v / 2)
    assert stax.Dense(3)[0](key, (-1, 2))[0] == (-1, 3)
    assert linear_util.wrap_init(lambda a: a + 1).call_wrapped(1) == 2
    assert isinstance(jax.make_jaxpr(jnp.sin)(1.0), core.ClosedJaxpr)
    assert jax.util.safe_zip([1], [2]) == [(1, 2)]
    assert "sine" in jax.xla_computation(jnp.sin)(1.0).as_hlo_text()


def callbacks():
    seen, stream = [], io.StringIO()
    jax.jit(lambda x: host_callback.id_tap(lambda value, transforms: seen.append(value), 2 * x))(v)
    host_callback.id_print(v, what="v", output_stream=stream)
    close(jax.jit(lambda x: host_callback.call(np.cumsum, x, result_shape=x))(v), [1, 3, 6, 10])
    host_callback.barrier_wait()
    close(seen, [2 * v])
    assert "what: v" in stream.getvalue() and "[1. 2. 3. 4.]" in stream.getvalue()


for check in (seeds, configuration, indexed_updates, out_of_range_is_clamped, other_results, arguments, inputs):
    check()
for check in (array_types, modules, callbacks):
    check()

assert jax.pmap(lambda row: row + 1)(jnp.zeros((1, 2))).device_buffers[0].shape == (2,)
