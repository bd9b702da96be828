"""Entries for the tools, to be moved into their topics."""

from compat_shims.shim import Fit

SHIMS = [
    Fit("keras-tuner", "==1.0.2", "tensorflow", ">=2.3", "module has no attribute 'TPUStrategy'"),
    Fit("keras-tuner", "<1.1", "tensorflow", "<2.16", "No module named 'tensorflow.keras.layers.experimental'"),
]
