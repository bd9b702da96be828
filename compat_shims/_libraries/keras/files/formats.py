"""Telling what a path holds by its content, since old Keras took any name."""

import os
from typing import Any

HDF5_NAMES = (".h5", ".hdf5")
# Keras 2 saved groups= for the layers whose names start so, and Keras 3 refuses it.
UNGROUPED_LAYERS = ("Conv1DTranspose", "Conv2DTranspose", "Conv3DTranspose", "DepthwiseConv", "SeparableConv")
_OTHER_HDF5_NAMES = (".hd5", ".hdf", ".h5f", ".h5py", ".keras")


def path_of(target: Any) -> str:
    """The path, or nothing for an open file."""
    return os.fsdecode(target) if isinstance(target, (str, bytes, os.PathLike)) else ""


def is_hdf5(target: Any) -> bool:
    import h5py

    path = path_of(target)
    if path:
        return os.path.isfile(path) and bool(h5py.is_hdf5(path))
    if isinstance(target, h5py.Group):
        return True
    if not hasattr(target, "seek"):
        return False
    start = target.tell()
    signature = target.read(8)
    target.seek(start)
    return bool(signature == b"\x89HDF\r\n\x1a\n")


def is_saved_model(path: str) -> bool:
    return bool(path) and os.path.isfile(os.path.join(path, "saved_model.pb"))


def checkpoint_prefix(path: str) -> str:
    """The TensorFlow checkpoint that a path stands for, if any."""
    prefixes = (path, os.path.join(path, "variables", "variables"))
    return next((prefix for prefix in prefixes if path and os.path.isfile(prefix + ".index")), "")


def wants_hdf5(path: str, save_format: Any, is_standalone: bool) -> bool:
    """Standalone Keras wrote HDF5 under every name; tf.keras went by `save_format` and then by the extension."""
    if save_format is None:
        return is_standalone or path.endswith(HDF5_NAMES + _OTHER_HDF5_NAMES)
    known = {"h5": True, "hdf5": True, "keras": True, "tf": False, "tensorflow": False}
    if str(save_format).lower() not in known:
        raise ValueError(f"Unknown save_format {save_format!r}: it is 'tf' or 'h5'.")
    return known[str(save_format).lower()]
