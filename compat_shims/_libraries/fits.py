"""Pairs of releases that install together and then fail."""

from compat_shims.shim import Fit

_H5PY = "'str' object has no attribute 'decode'"
_LINEAR_UTIL = "module 'jax' has no attribute 'linear_util'"
_XLA = "module 'jax' has no attribute 'xla'"
_NEWER_JAX = "Haiku uses names that JAX has removed"
_OLDER_JAX = "Haiku uses names that JAX does not have yet"

FITS = [
    Fit("tensorflow", "<2.9", "protobuf", "<3.21", "Descriptors cannot be created directly"),
    Fit("tensorflow", "<2.5", "h5py", "<3", _H5PY),
    Fit("tensorflow", "<2.5", "numpy", "<1.20", "Cannot convert a symbolic Tensor to a numpy array"),
    Fit("tensorflow", "<2.18", "numpy", "<2", "A module that was compiled using NumPy 1.x cannot be run in NumPy 2"),
    Fit("keras", "<2.4", "h5py", "<3", _H5PY),
    Fit("keras", "<2.3", "tensorflow", "<2", "module 'tensorflow' has no attribute 'get_default_graph'"),
    Fit("keras", ">=3", "tensorflow", ">=2.16", "Keras 3's TensorFlow backend fails to import"),
    Fit("keras-tuner", "==1.0.2", "tensorflow", ">=2.3", "module has no attribute 'TPUStrategy'"),
    Fit("keras-tuner", "<1.1", "tensorflow", "<2.16", "No module named 'tensorflow.keras.layers.experimental'"),
    Fit("tf-slim", ">=1.1", "tensorflow", ">=1.15", "cannot import name 'device_spec'"),
    Fit("tf-slim", "<=1.1.0", "tensorflow", "<2.13", "batch normalisation, decoders and training fail"),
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
# A pin for the first has to hold for the others too.
RELEASED_TOGETHER = {"jax": ["jaxlib"]}
