"""Entries for the tools, to be moved into their topics."""

from compat_shims.shim import Hazard, Rewrite

SHIMS = [
    Hazard("keras", f"{__name__}.keras_defaults:find", ">=3"),
    Hazard("keras", f"{__name__}.keras_objects:find", ">=3"),
    Rewrite("keras", f"{__name__}.add_weight:rewrites"),
    Rewrite("keras", f"{__name__}.convolution_geometry:rewrites"),
    Rewrite("keras", f"{__name__}.embedding_length:rewrites"),
    Rewrite("keras", f"{__name__}.initializer_names:rewrites"),
    Rewrite("keras", f"{__name__}.stateful_models:rewrites"),
]
