"""Releases of tf_slim and TensorFlow that install together and then fail."""

from compat_shims._libraries.tf_slim.preparation import PREPARATION
from compat_shims.shim import Fit

SHIMS = [
    Fit("tf-slim", ">=1.1", "tensorflow", ">=1.15", "cannot import name 'device_spec'"),
    Fit("tf-slim", "<=1.1.0", "tensorflow", "<2.13", "batch normalisation, decoders and training fail", PREPARATION),
]
