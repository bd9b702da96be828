"""Standalone Keras kept a layer's declared shape beside the tensor's own, so a wrong declaration seldom mattered."""

from typing import Any

import keras
from keras.src.backend import compute_output_spec

_TRACED = "compat_shims_traced"


def filled(traced: Any, declared: Any) -> Any:
    """The traced tensor, with the declared sizes where its own are unknown."""
    sizes = [said if seen is None else seen for seen, said in zip(traced.shape, declared)]
    if tuple(traced.shape[:2]) == (1, None):
        # A layer that pools the whole batch into one row declares the rows that TimeDistributed will make of it.
        sizes[0] = declared[0]
    tensor = keras.KerasTensor(sizes, traced.dtype)
    vars(tensor)[_TRACED] = traced
    return tensor


def trace(call: Any, args: Any, kwargs: Any) -> Any:
    """If the declared sizes do not fit the code, those that were traced may."""
    try:
        return compute_output_spec(call, *args, **kwargs)
    except ValueError:
        if not any(hasattr(each, _TRACED) for each in keras.tree.flatten((args, kwargs))):
            raise
    args, kwargs = keras.tree.map_structure(lambda each: getattr(each, _TRACED, each), (args, kwargs))
    return compute_output_spec(call, *args, **kwargs)
