"""TensorFlow reaches Keras through lazy loaders, which ask for `keras` by name, and through its packages' paths."""

import os
import sys
from typing import Any


def have_been_followed() -> bool:
    """Whether TensorFlow has handed out a part of Keras 3."""
    tensorflow = vars(sys.modules["tensorflow"]) if "tensorflow" in sys.modules else {}
    links = [
        tensorflow[name] for name in ("keras", "losses", "metrics", "optimizers", "initializers") if name in tensorflow
    ]
    return "tensorflow.keras" in sys.modules or any(vars(link).get("_tfll_initialized", True) for link in links)


def redirect(keras_3_folder: str, tf_keras_folder: str) -> None:
    """The paths already name the folders that Keras 2 has, but inside Keras 3."""
    for name, module in list(sys.modules.items()):
        path: Any = getattr(module, "__dict__", {}).get("__path__") if name.startswith("tensorflow") else None
        for place, folder in enumerate(path) if isinstance(path, list) else ():
            if isinstance(folder, str) and folder.startswith(keras_3_folder + os.sep):
                path[place] = tf_keras_folder + folder[len(keras_3_folder) :]
