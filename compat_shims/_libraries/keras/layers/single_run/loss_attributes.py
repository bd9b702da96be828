"""A loss that is a method may turn its object's settings into tensors, which are of no use to the next trace."""

import sys
from functools import partial
from types import MethodType
from typing import Any, Dict, List, Tuple

from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Call, Change


def start_afresh(change: Change, call: Call) -> None:
    keras = sys.modules["keras"]
    losses = keras.tree.flatten(call.kwargs.get("loss"))
    states = [getattr(loss.__self__, "__dict__", None) for loss in losses if isinstance(loss, MethodType)]
    firsts = [(state, dict(state)) for state in states if isinstance(state, dict)]
    if firsts and keras.backend.backend() == "tensorflow":
        around(call.instance, "compute_loss", partial(_compute_loss, change, firsts))


def _compute_loss(
    change: Change, firsts: List[Tuple[Dict[str, Any], Dict[str, Any]]], original: Any, *args: Any, **kwargs: Any
) -> Any:
    is_traced = sys.modules["tensorflow"].is_symbolic_tensor
    for state, first in firsts:
        for name, value in first.items():
            if is_traced(state.get(name)) and not is_traced(value):
                change.note(f"Putting back the first value of .{name}.")
                state[name] = value
    return original(*args, **kwargs)
