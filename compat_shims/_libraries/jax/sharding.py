"""Spreading work over devices: pmap, pjit, meshes and shard_map."""

from functools import partial
from importlib import import_module
from typing import Any

from compat_shims._libraries.jax.shared.history import alias, fallback
from compat_shims._libraries.jax.shared.old_calls import now_rejected
from compat_shims.shim import Adapt, Fallback, Patch
from compat_shims.toolkit import Call, Change, Unavailable, resolve

_PJIT = "jax.experimental.pjit.pjit"
_RESOURCES = {"in_axis_resources": "in_shardings", "out_axis_resources": "out_shardings"}


def _pjit(call: Call) -> Any:
    """The fifth argument was donate_argnums, and is now static_argnames."""
    numbers = call.args[4] if len(call.args) == 5 else ()
    numbers = numbers if isinstance(numbers, (tuple, list)) else (numbers,)
    if numbers and all(isinstance(each, int) for each in numbers):
        call.note("Passing the fifth argument as donate_argnums=.")
        call.args, call.kwargs["donate_argnums"] = call.args[:4], numbers
    return call.proceed()


def _uncover_pjit(change: Change) -> None:
    """The module now hands the function out through `__getattr__`, where there is nothing to wrap."""
    module = import_module("jax.experimental.pjit")
    if "pjit" not in vars(module):
        change.set(module, "pjit", resolve("jax._src.pjit.pjit"))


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
    Adapt(_PJIT, _pjit, renamed=_RESOURCES, changed="0.4.14", for_old_code=True),
    Patch(
        _PJIT + ".deprecated",
        _uncover_pjit,
        per_file=True,
        mentioning="pjit",
        written_before="0.4.14",
        versions=">=0.8.0",
        reason="pjit is deprecated, and takes in_shardings= and out_shardings=.",
        fix="use jax.jit, with in_shardings= and out_shardings=",
    ),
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
