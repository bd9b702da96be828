# stack: today jax06
# reference: hk10-jax04
# fails: unexpected keyword argument 'in_axis_resources'
"""pjit's and with_sharding_constraint's keywords of early 2023, on two devices."""
import os

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=2"

from functools import partial

import jax
import numpy as np
from jax.experimental import pjit as pjit_module
from jax.experimental.pjit import pjit, with_sharding_constraint
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P

table = np.arange(8.0).reshape(4, 2)
row_sums = pjit(lambda x: x.sum(axis=1), in_axis_resources=P("rows", None), out_axis_resources=None)


@partial(pjit_module.pjit, in_axis_resources=(None,), out_axis_resources=P("rows"), static_argnums=1)
def scaled(x, factor):
    return with_sharding_constraint(x, P("rows")) * factor


with Mesh(np.array(jax.devices()), ("rows",)):
    sums, tripled = row_sums(table), scaled(table, 3)

np.testing.assert_allclose(sums, [1, 5, 9, 13])
np.testing.assert_allclose(tripled, 3 * table)
assert [shard.data.shape for shard in tripled.addressable_shards] == [(2, 2), (2, 2)]
