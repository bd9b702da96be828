"""A loader for `model_from_yaml`, which names none."""

from typing import Any

from compat_shims._libraries.keras.newer_dependencies import loaded_since
from compat_shims._libraries.tensorflow.shared.views import View
from compat_shims.toolkit import Change


def give_keras_a_loader(change: Change) -> None:
    yaml = loaded_since("yaml", "6")

    def load(stream: Any, Loader: Any = None) -> Any:
        if Loader is None:
            change.note()
        return yaml.load(stream, Loader or _data_loader(yaml))

    change.set(change.module, "yaml", View(yaml, load=load))


def _data_loader(yaml: Any) -> Any:
    loader: Any = type("DataLoader", (yaml.SafeLoader,), {})
    loader.add_constructor("tag:yaml.org,2002:python/tuple", lambda self, node: tuple(self.construct_sequence(node)))
    return loader
