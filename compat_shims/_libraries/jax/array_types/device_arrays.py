"""Old classes and members of arrays, and arrays in pickles of another JAX."""

from typing import Any, Callable, Dict, Union

import jax
import jax.numpy as jnp
import numpy as np

from compat_shims._libraries.jax.shared.type_tests import class_of
from compat_shims.toolkit import resolve


def _is_sharded(value: Any) -> bool:
    is_concrete = isinstance(value, jax.Array) and not isinstance(value, jax.core.Tracer)
    return is_concrete and not isinstance(value.sharding, jax.sharding.SingleDeviceSharding)


ShardedDeviceArray = class_of("ShardedDeviceArray", _is_sharded)
ArrayLike = Union[jnp.ndarray, np.ndarray, np.bool_, np.number, bool, int, float, complex]
DTypeLike = Union[str, type, np.dtype]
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


def unpickle(make: Callable[..., Any], arguments: Any, state: Any, aval: Dict[str, Any]) -> Any:
    host = make(*arguments)
    host.__setstate__(state)
    if aval.get("weak_type"):
        return resolve("jax._src.lax.lax._convert_element_type")(jnp.asarray(host), weak_type=True)
    return jax.device_put(host)
