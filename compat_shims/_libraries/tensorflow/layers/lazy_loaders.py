"""TensorFlow's lazy loaders fail in ways that never reach the catalog. These changes act only once they have."""

import sys
from typing import Any

from compat_shims.toolkit import Change, NotApplicable, serve_missing

_PUBLIC_NAMES = {
    "__internal__.legacy.layers": "tf.compat.v1.layers",
    "__internal__.legacy.rnn_cell": "tf.compat.v1.nn.rnn_cell",
}


def open_keras_loader(change: Change) -> None:
    loader = getattr(sys.modules.get("tensorflow.python.util.lazy_loader"), "KerasLazyLoader", None)
    if loader is None:
        raise NotApplicable(change.shim.id)
    real = loader.__getattr__

    def __getattr__(self: Any, item: str) -> Any:
        try:
            return real(self, item)
        except AttributeError as error:
            state = vars(self)
            module = _PUBLIC_NAMES.get(state.get("_tfll_submodule") or state.get("_submodule") or "")
            if module is None or item.startswith("_"):
                raise
            failure = error
        return serve_missing(f"{module}.{item}", failure)

    # Every lookup in tf.keras passes here, and `serve_missing` counts frames, so this is no job for `change.wrap`.
    change.set(loader, "__getattr__", __getattr__)


def open_normalization_loader(change: Change) -> None:
    if "normalization" in vars(change.module):
        change.set(change.module, "normalization", _EmptyIfNotInstalled(change.module.normalization))


class _EmptyIfNotInstalled:
    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        try:
            return getattr(self._loader, name)
        except ImportError as error:
            raise AttributeError(f"{name} could not be loaded: {error}") from None
