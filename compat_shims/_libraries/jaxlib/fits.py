"""Releases of JAX that install beside a newer NumPy or SciPy, and then fail."""

from compat_shims.shim import Fit

SHIMS = [
    Fit("jaxlib", "<0.4.26", "numpy", "<2", "A module that was compiled using NumPy 1.x cannot be run in NumPy 2"),
    Fit("jax", "<0.4.24", "scipy", "<1.13", "module 'scipy.linalg' has no attribute 'tril'"),
]
