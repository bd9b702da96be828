"""jaxlib's compiled module, which was renamed, and the classes that left it."""

from functools import partial

from compat_shims.shim import Alias, Fallback, Namespace

_MODULE = "jaxlib.xla_extension"


def _device_class(platform: str) -> type:
    import jax

    from compat_shims._libraries.jax.shared.type_tests import class_of

    return class_of(
        platform.title() + "Device", lambda each: isinstance(each, jax.Device) and each.platform == platform
    )


SHIMS = [
    Namespace(_MODULE, "jaxlib._jax", removed="0.6.1", fix="use the names that the jax package offers"),
    Alias(_MODULE + ".XlaRuntimeError", "jax.errors.JaxRuntimeError"),
    *(
        Alias(f"{_MODULE}.{name}", "jax._src.array.ArrayImpl", fix="write jax.Array")
        for name in ("DeviceArray", "DeviceArrayBase")
    ),
    # Pickled arrays of this type name it here.
    Alias(_MODULE + ".bfloat16", "ml_dtypes.bfloat16"),
    *(
        Fallback(
            f"{_MODULE}.{platform.title()}Device",
            build=partial(_device_class, platform),
            fix=f"ask whether device.platform == {platform!r}",
        )
        for platform in ("cpu", "gpu", "tpu")
    ),
]
