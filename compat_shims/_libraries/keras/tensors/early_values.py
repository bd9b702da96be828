"""The value in an update `(variable, value)` was part of a graph. Made of weights alone, it is now computed once."""

from typing import Any

import tensorflow as tf

from compat_shims._libraries.keras.layers.added_losses.recording import Term, recompute, term_of
from compat_shims.toolkit import Refusal


class _Recomputed:
    def __init__(self, term: Term) -> None:
        self.term = term

    def __tf_tensor__(self, dtype: Any = None, name: Any = None) -> Any:
        return recompute(self.term)


def afresh(value: Any) -> Any:
    """What gives the value from the weights of the moment, wherever it is converted to a tensor."""
    if not isinstance(value, tf.__internal__.EagerTensor):
        return value
    term = term_of(value)
    if term is None or not term.is_whole:
        raise Refusal(
            "compat_shims: the value of this update depends on no input, so it was computed once, beforehand, where "
            "Keras 2 computed it at each step. Assign to the variable in a callback, or where the function is called."
        )
    return _Recomputed(term)
