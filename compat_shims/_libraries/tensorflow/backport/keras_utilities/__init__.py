"""Loaders and utilities that tf.keras gained after TensorFlow 1.13, and the common part of Keras 3's `keras.ops`."""

from compat_shims._libraries.tensorflow.backport import written
from compat_shims.shim import Namespace

_LOADERS = {
    "image_dataset_from_directory": "folder_datasets",
    "text_dataset_from_directory": "folder_datasets",
    "timeseries_dataset_from_array": "window_datasets",
}
_SETTINGS = f"{__name__}.process_settings"

SHIMS = [
    Namespace(
        "tf.keras.ops",
        f"{__name__}.keras_ops:",
        added="2.16",
        fidelity="approximate",
        reason="These are TensorFlow's operations, which raise on mixed types where Keras 3 promotes them.",
        only_on="<2.16",
    ),
    *(
        written(f"keras.{home}.{name}", f"{__name__}.{module}", "<2.3")
        for name, module in _LOADERS.items()
        for home in ("utils", "preprocessing")
    ),
    written("keras.utils.set_random_seed", _SETTINGS),
    written("keras.version", _SETTINGS),
    written("keras.utils.register_keras_serializable", _SETTINGS),
    written("keras.saving.register_keras_serializable", _SETTINGS, "<2.1"),
]
