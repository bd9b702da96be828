"""The array classes that `jax.Array` replaced, their methods, and the pickles that name them."""

from compat_shims._libraries.jax.shared.history import alias, dates, fallback
from compat_shims.shim import Fallback, Namespace

_ARRAYS = f"{__name__}.device_arrays:"
_CONCRETE = "jax._src.array.ArrayImpl"
_USE_ARRAY = "write jax.Array"
_METHODS = {
    "tile": ("0.3.17", "jnp.tile(x, reps)"),
    "split": ("0.4.14", "jnp.split(x, sections)"),
    "broadcast": ("0.4.14", "jax.lax.broadcast(x, sizes)"),
    "broadcast_in_dim": ("0.4.14", "jax.lax.broadcast_in_dim(x, shape, dimensions)"),
    "to_py": ("0.4.1", "np.asarray(x)"),
    "block_host_until_ready": ("0.4.1", "x.block_until_ready()"),
}
_RESAVE = "load the file and save it again"

SHIMS = [
    alias("jax.Array", "jax.numpy.ndarray"),
    Namespace("jax.typing", **dates("jax.typing")),
    *(fallback("jax.typing." + name, _ARRAYS + name) for name in ("ArrayLike", "DTypeLike")),
    # Unlike jax.Array, these never matched a tracer.
    alias("jax.interpreters.xla.DeviceArray", _CONCRETE, fix=_USE_ARRAY),
    alias("jax.interpreters.xla.Buffer", _CONCRETE, fix=_USE_ARRAY),
    alias("jax.interpreters.xla._DeviceArray", _CONCRETE, fix=_USE_ARRAY, removed="0.4.11", dates_code=False),
    fallback(
        "jax.interpreters.pxla.ShardedDeviceArray",
        _ARRAYS + "ShardedDeviceArray",
        fidelity="approximate",
        reason="It matches any array that is laid out over a mesh or a list of devices, and makes none.",
        fix=_USE_ARRAY + ", and look at its sharding",
    ),
    *(
        fallback(name, fidelity="placeholder", reason="No array or sharding is of this kind any more.", fix=fix)
        for name, fix in (
            ("jax.experimental.global_device_array.GlobalDeviceArray", _USE_ARRAY),
            ("jax.sharding.PmapSharding", "write jax.sharding.NamedSharding"),
        )
    ),
    *(
        Fallback(f"{owner}.{method}", _ARRAYS + method, removed=removed, fix="write " + new)
        for method, (removed, new) in _METHODS.items()
        for owner in (_CONCRETE, "jax._src.core.Tracer")
        if owner == _CONCRETE or removed != "0.4.1"
    ),
    *(
        Fallback(owner + ".named_shape", _ARRAYS + "named_shape", removed="0.4.34", fix="write {}")
        for owner in ("jax.core.ShapedArray", "jax.ShapeDtypeStruct")
    ),
    Fallback("jax._src.device_array.reconstruct_device_array", _ARRAYS + "unpickle", removed="0.4.9", fix=_RESAVE),
    Fallback("jax._src.array._reconstruct_array", _ARRAYS + "unpickle", added="0.3.19", fix=_RESAVE),
]
