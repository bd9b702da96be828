"""Text attributes of HDF5 files as h5py 2 read them, for Keras's loaders and nobody else."""

import sys
from types import FrameType
from typing import Any

from compat_shims._libraries.keras.newer_dependencies import loaded_since
from compat_shims.toolkit import Call, Change, is_under

_LOADERS = {"keras": ("keras",), "tf": ("tensorflow.python.keras", "tensorflow_core.python.keras")}
_GO_BETWEENS = (__name__, "compat_shims._engine", "wrapt", "collections.abc", "h5py._hl.base")


def give_keras_bytes(change: Change) -> None:
    """Keras also reads files that its caller opened, so the one place to step in is where an attribute is read."""
    loaded_since("h5py", "3")
    change.wrap("h5py.AttributeManager.__getitem__", _read)


def _read(call: Call) -> Any:
    value = call.proceed()
    if _is_text(value):
        reader = _reader()
        if is_under(reader.f_globals.get("__name__", ""), _LOADERS[call.shim.id.partition(".")[0]]):
            call.note(frame=reader)
            return _as_bytes(value)
    return value


def _reader() -> FrameType:
    frame = sys._getframe(1)
    while frame.f_back and is_under(frame.f_globals.get("__name__", ""), _GO_BETWEENS):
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
