"""An array's `device()` became a property, and its buffers became shards."""

import re
from typing import Any, List

from compat_shims._libraries.jax.shared.history import alias
from compat_shims.shim import Patch
from compat_shims.toolkit import Change, resolve


def _restore_device_access(change: Change) -> None:
    """The attributes are still there, so no lookup fails: one is no longer callable, and two raise."""
    code = change.code
    facts = code.facts if code and (code.mentions(".device()") or code.mentions(".device_buffer")) else None
    if facts is None:
        return
    import jax

    called = [call.func for call in facts.calls if not call.args and not call.keywords]
    if any(node in called for node in facts.attributes.get("device", ())):

        def itself(device: Any) -> Any:
            change.note()
            return device

        change.set(jax.Device, "__call__", itself)

    is_from_pmap = code is not None and not re.search(r"[Mm]esh(?!grid)", code.text)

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


SHIMS = [
    alias("jax.Device", "jaxlib.xla_client.Device"),
    Patch(
        "jax.Array.device",
        _restore_device_access,
        per_file=True,
        versions=">=0.4.31",
        reason="device() became a property, and device_buffer and device_buffers were removed.",
        fix="write x.device, x.addressable_data(0) and x.addressable_shards",
        symptom="Device' object is not callable",
    ),
]
