"""NumPy as the loaders of the IMDB and Reuters data sets knew it."""

from typing import Any

from compat_shims._libraries.keras.newer_dependencies import loaded_since
from compat_shims._libraries.tensorflow.shared.views import View
from compat_shims.toolkit import Change


def allow_ragged_arrays(change: Change) -> None:
    np = loaded_since("numpy", "1.16.3")

    def load(file: Any, **options: Any) -> Any:
        if "allow_pickle" not in options:
            change.note()
        return np.load(file, **{"allow_pickle": True, **options})

    def array(rows: Any, *args: Any, **options: Any) -> Any:
        try:
            return np.array(rows, *args, **options)
        except ValueError:
            if args or options:
                raise
        change.note()
        return np.array(rows, dtype=object)

    change.set(change.module, "np", View(np, load=load, array=array))
