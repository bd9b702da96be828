"""What `keras.preprocessing.image` had."""

import os
import re
from typing import Any, List

import numpy as np

from compat_shims.toolkit import Call, require


def next_batch(iterator: Any) -> Any:
    return next(iterator)


def load_img(call: Call) -> Any:
    has_flag = len(call.args) > 1 and isinstance(call.args[1], (bool, int))
    if not has_flag and "grayscale" not in call.kwargs:
        return call.proceed()
    call.note()
    is_gray = call.args[1] if has_flag else call.kwargs.pop("grayscale")
    rest = call.args[2:]
    # Before color_mode came, the third argument was the size.
    skipped = 0 if rest and isinstance(rest[0], str) else 1
    call.kwargs.update(zip(["color_mode", "target_size", "interpolation", "keep_aspect_ratio"][skipped:], rest))
    call.args = call.args[:1]
    if is_gray:
        call.kwargs["color_mode"] = "grayscale"
    return call.proceed()


def list_pictures(directory: str, ext: Any = ("jpg", "jpeg", "bmp", "png", "ppm", "tif", "tiff")) -> List[str]:
    ending = re.compile(r".*\.(?:{})$".format(ext if isinstance(ext, str) else "|".join(ext)), re.IGNORECASE)
    return [os.path.join(root, file) for root, _, files in os.walk(directory) for file in files if ending.match(file)]


def apply_transform(
    x: Any, transform_matrix: Any, channel_axis: int = 0, fill_mode: str = "nearest", cval: float = 0.0
) -> Any:
    """Nearest-neighbour sampling, as until Keras 2.1.5."""
    move = require("scipy.ndimage").affine_transform
    matrix, offset = transform_matrix[:2, :2], transform_matrix[:2, 2]
    channels = [
        move(each, matrix, offset, order=0, mode=fill_mode, cval=cval) for each in np.moveaxis(x, channel_axis, 0)
    ]
    return np.stack(channels, axis=channel_axis)
