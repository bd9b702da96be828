"""Shapes with a tensor among their dimensions, in tf.zeros and tf.ones."""

from typing import Any

from compat_shims._fallbacks.drift.loaded import loaded_since
from compat_shims.toolkit import Change


def allow_symbolic_shapes(change: Change) -> None:
    loaded_since("numpy", (1, 20))
    real = change.module._constant_if_small

    def constant_if_small(*args: Any, **kwargs: Any) -> Any:
        try:
            return real(*args, **kwargs)
        except NotImplementedError:
            change.note()
            # This tells the caller to fill the tensor when the graph runs.
            return None

    change.set(change.module, "_constant_if_small", constant_if_small)
