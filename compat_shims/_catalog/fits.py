"""Pairs of releases that install together and then fail."""

from compat_shims._entries import Fit

_H5PY = "'str' object has no attribute 'decode'"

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
]
