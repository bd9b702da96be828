"""Keras 1's words for the global settings."""

from typing import Any, List

from compat_shims.toolkit import resolve

_FORMATS = {"th": "channels_first", "tf": "channels_last"}


def image_dim_ordering() -> str:
    return "th" if resolve("keras.backend.image_data_format")() == _FORMATS["th"] else "tf"


def set_image_dim_ordering(dim_ordering: str) -> None:
    if dim_ordering not in _FORMATS:
        raise ValueError(f"Unknown dim_ordering: {dim_ordering!r}")
    resolve("keras.backend.set_image_data_format")(_FORMATS[dim_ordering])


def _get_available_gpus() -> List[str]:
    return [device.name for device in resolve("tensorflow.config.list_logical_devices")("GPU")]


def backend() -> Any:
    return resolve("keras.backend.backend")()


def epsilon() -> Any:
    return resolve("keras.backend.epsilon")()
