"""Where an image has its channels, in Keras 1's words and in today's."""

from typing import Optional

_FORMATS = {"th": "channels_first", "tf": "channels_last"}


def image_dim_ordering() -> str:
    import keras

    return "th" if keras.backend.image_data_format() == _FORMATS["th"] else "tf"


def set_image_dim_ordering(dim_ordering: str) -> None:
    import keras

    if dim_ordering not in _FORMATS:
        raise ValueError(f"Unknown dim_ordering: {dim_ordering!r}")
    keras.backend.set_image_data_format(_FORMATS[dim_ordering])


def normalize_data_format(value: Optional[str]) -> str:
    import keras

    data_format: str = (value or keras.backend.image_data_format()).lower()
    if data_format not in ("channels_first", "channels_last"):
        raise ValueError(f'data_format is "channels_first" or "channels_last", not {value!r}')
    return data_format
