"""The releases of JAX on which each Haiku runs without us, which its metadata does not say."""

from compat_shims.shim import Fit

_LINEAR_UTIL = "module 'jax' has no attribute 'linear_util'"
_XLA = "module 'jax' has no attribute 'xla'"
_NEWER_JAX = "Haiku uses names that JAX has removed"
_OLDER_JAX = "Haiku uses names that JAX does not have yet"

SHIMS = [
    Fit("dm-haiku", "<=0.0.5", "jax", "<0.4.24", _LINEAR_UTIL),
    Fit("dm-haiku", "==0.0.6", "jax", "<0.4.14", _XLA),
    Fit("dm-haiku", ">=0.0.7,<=0.0.8", "jax", "<0.3.25", "no attribute 'xla' or 'jax_experimental_name_stack'"),
    Fit("dm-haiku", "==0.0.9", "jax", "<0.4.14", _XLA),
    Fit("dm-haiku", ">=0.0.10,<=0.0.12", "jax", "<0.4.24", _NEWER_JAX),
    Fit("dm-haiku", "==0.0.13", "jax", "<0.6", _NEWER_JAX),
    Fit("dm-haiku", "==0.0.14", "jax", "<0.7.1", _NEWER_JAX),
    Fit("dm-haiku", ">=0.0.15,<=0.0.16", "jax", "<0.11", _NEWER_JAX),
    Fit("dm-haiku", ">=0.0.10,<=0.0.13", "jax", ">0.3.20", _OLDER_JAX),
    Fit("dm-haiku", ">=0.0.14", "jax", ">0.4.26", _OLDER_JAX),
]
