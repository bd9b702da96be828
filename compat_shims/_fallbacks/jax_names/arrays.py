"""Old classes and members of arrays and devices, and arrays in pickles of another JAX."""

from typing import Any, Callable, Dict, List

import jax
import jax.numpy as jnp
import numpy as np

from compat_shims._fallbacks.jax_names.type_tests import class_of
from compat_shims.toolkit import Change, resolve


def _is_sharded(value: Any) -> bool:
    is_concrete = isinstance(value, jax.Array) and not isinstance(value, jax.core.Tracer)
    return is_concrete and not isinstance(value.sharding, jax.sharding.SingleDeviceSharding)


def _devices_of(platform: str) -> type:
    return class_of(
        platform.title() + "Device", lambda value: isinstance(value, jax.Device) and value.platform == platform
    )


cpu_device, gpu_device, tpu_device = map(_devices_of, ("cpu", "gpu", "tpu"))
ShardedDeviceArray = class_of("ShardedDeviceArray", _is_sharded)
named_shape = property(lambda self: {})


def tile(self: Any, reps: Any) -> Any:
    return jnp.tile(self, reps)


def split(self: Any, indices_or_sections: Any, axis: int = 0) -> Any:
    return jnp.split(self, indices_or_sections, axis)


def broadcast(self: Any, sizes: Any) -> Any:
    return jax.lax.broadcast(self, sizes)


def broadcast_in_dim(self: Any, shape: Any, broadcast_dimensions: Any) -> Any:
    return jax.lax.broadcast_in_dim(self, shape, broadcast_dimensions)


def to_py(self: Any) -> Any:
    return np.asarray(self)


def block_host_until_ready(self: Any) -> Any:
    return self.block_until_ready()


def get_default_device_assignment(backend: Any, count: int) -> Any:
    return backend.devices()[:count]


def restore_device_access(change: Change) -> None:
    """The attributes are still there, so no lookup fails: one is no longer callable, and two raise."""
    code = change.code
    facts = code.facts if code and (code.mentions(".device()") or code.mentions(".device_buffer")) else None
    if facts is None:
        return
    called = [call.func for call in facts.calls if not call.args and not call.keywords]
    if any(node in called for node in facts.attributes.get("device", ())):

        def itself(device: Any) -> Any:
            change.note()
            return device

        change.set(jax.Device, "__call__", itself)

    is_from_pmap = code is not None and not (code.mentions("Mesh") or code.mentions("mesh"))

    def buffers(array: Any) -> List[Any]:
        change.note()
        shards = [shard.data for shard in array.addressable_shards]
        # pmap's shards had no mapped axis, and now keep it.
        is_mapped = is_from_pmap and not isinstance(array.sharding, jax.sharding.SingleDeviceSharding)
        is_mapped = is_mapped and shards[0].shape == (1, *array.shape[1:])
        return [shard[0] for shard in shards] if is_mapped else shards

    members = {"device_buffers": property(buffers), "device_buffer": property(lambda array: buffers(array)[0])}
    for name in members.keys() & facts.attributes.keys():
        change.set(resolve("jax._src.array.ArrayImpl"), name, members[name])


def unpickle(make: Callable[..., Any], arguments: Any, state: Any, aval: Dict[str, Any]) -> Any:
    host = make(*arguments)
    host.__setstate__(state)
    if aval.get("weak_type"):
        return resolve("jax._src.lax.lax._convert_element_type")(jnp.asarray(host), weak_type=True)
    return jax.device_put(host)
