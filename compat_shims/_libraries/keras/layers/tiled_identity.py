"""In standalone Keras 2.2.4 the Identity initializer filled an oblong matrix with copies. Later it pads with zeros."""

from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, deliberate, is_running, resolve


def tile(call: Call) -> Any:
    shape = tuple(argument(call, 0, "shape"))
    if len(shape) != 2 or shape[0] == shape[1]:
        return call.proceed()
    caller, side = age.current(), min(shape)
    if not caller.is_standalone_before("2.2.5", "The Identity initializer of an oblong matrix"):
        return call.proceed()
    call.note(because=caller.because())
    if max(shape) % side:
        raise deliberate(ValueError(f"compat_shims: copies of an identity matrix cannot fill the shape {shape}."))
    square = call.function((side, side), argument(call, 1, "dtype"))
    repeat = resolve("keras.ops.tile" if is_running("keras", ">=3") else "tensorflow.tile")
    return repeat(square, [size // side for size in shape])


SHIMS = [
    Adapt(
        "keras.initializers.Identity.tiled",
        tile,
        wraps="keras.initializers.Identity.__call__",
        changed="2.2.5",
        reason="An oblong matrix was filled with copies of the identity, and is now padded with zeros.",
        fix="initialize the weight with np.tile(np.eye(n), ...)",
        for_old_code=True,
        dates_code=False,
    ),
]
