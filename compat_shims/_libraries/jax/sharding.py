"""Spreading work over devices: pmap, pjit, meshes and shard_map."""

from functools import partial
from typing import Any

from compat_shims._libraries.jax.shared.history import alias, fallback
from compat_shims._libraries.jax.shared.old_calls import now_rejected
from compat_shims.shim import Adapt, Fallback
from compat_shims.toolkit import Call, Unavailable, resolve

_PJIT = {"in_axis_resources": "in_shardings", "out_axis_resources": "out_shardings"}


def _pmap(call: Call) -> Any:
    if "global_arg_shapes" in call.kwargs:
        if call.kwargs.pop("global_arg_shapes") is not None:
            raise Unavailable("global_arg_shapes= was for sharded_jit, which is gone. Use jax.jit with shardings.")
        call.note("global_arg_shapes=None is what JAX always does.")
    return call.proceed()


def shard_map(f: Any = None, *, mesh: Any, in_specs: Any, out_specs: Any, check_vma: bool = True) -> Any:
    options = {"mesh": mesh, "in_specs": in_specs, "out_specs": out_specs, "check_rep": check_vma}
    earlier = partial(resolve("jax.experimental.shard_map.shard_map"), **options)
    return earlier if f is None else earlier(f)


def get_default_device_assignment(backend: Any, count: int) -> Any:
    return backend.devices()[:count]


SHIMS = [
    *now_rejected("jax.pmap", _pmap, "0.10.0", "remove global_arg_shapes=", ["global_arg_shapes"]),
    Adapt("jax.experimental.pjit.pjit", renamed=_PJIT, changed="0.4.14", for_old_code=True),
    Adapt(
        "jax.lax.with_sharding_constraint", renamed={"axis_resources": "shardings"}, changed="0.4.11", for_old_code=True
    ),
    alias("jax.experimental.with_sharding_constraint", "jax.lax.with_sharding_constraint"),
    alias("jax.experimental.maps.mesh", "jax.sharding.Mesh"),
    alias("jax.sharding.use_mesh", "jax.set_mesh"),
    fallback("jax.shard_map", shard_map),
    Fallback(
        "jax._src.lib.xla_client.Client.get_default_device_assignment",
        get_default_device_assignment,
        fidelity="approximate",
        reason="The devices come in pmap's order, which on a TPU was once another.",
        fix="write jax.devices()[:count]",
    ),
    Fallback(
        "jax._src.core.Primitive.map_primitive",
        False,
        reason="pmap is no longer a primitive, and it was the only one that mapped.",
        fix="write False",
    ),
    fallback(
        "jax.interpreters.pxla.multi_host_supported_collectives",
        build=set,
        reason="Every collective works across hosts now, so there is nothing to register.",
        fix="remove the line",
    ),
]
