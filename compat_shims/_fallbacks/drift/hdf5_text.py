"""Text attributes of HDF5 files as h5py 2 read them, for Keras's loaders and nobody else."""

import sys
from typing import Any

from compat_shims._fallbacks.drift.loaded import loaded_since
from compat_shims.toolkit import Change

_LOADERS = {
    "keras": ("keras.",),
    "tf": ("tensorflow.python.keras.", "tensorflow_core.python.keras."),
}


def give_keras_bytes(change: Change) -> None:
    """Keras also reads files that its caller opened, so the one place to step in is where an attribute is read."""
    attributes = loaded_since("h5py", (3,)).AttributeManager
    loaders = _LOADERS[change.shim.id.partition(".")[0]]
    read = attributes.__getitem__

    def __getitem__(self: Any, name: str) -> Any:
        value = read(self, name)
        if _is_text(value):
            reader = _reader()
            if reader.f_globals.get("__name__", "").startswith(loaders):
                change.note(frame=reader)
                return _as_bytes(value)
        return value

    change.set(attributes, "__getitem__", __getitem__)


def _reader() -> Any:
    frame: Any = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__") in (__name__, "collections.abc", "h5py._hl.base"):
        frame = frame.f_back
    return frame


def _is_text(value: Any) -> bool:
    is_list = getattr(value, "dtype", None) == "O" and value.ndim == 1 and value.size > 0
    return isinstance(value[0] if is_list else value, str)


def _as_bytes(value: Any) -> Any:
    import numpy as np

    if isinstance(value, str):
        return value.encode("utf-8", "surrogateescape")
    return np.array([_as_bytes(each) for each in value])
