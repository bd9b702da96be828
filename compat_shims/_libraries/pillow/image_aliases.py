"""Pillow's removed second names."""

from typing import Any

from compat_shims.shim import Alias, Fallback


def is_image(t: Any) -> bool:
    from PIL import Image

    return isinstance(t, Image.Image)


SHIMS = [
    Alias("PIL.Image.ANTIALIAS", "PIL.Image.LANCZOS", removed="10.0"),
    Alias("PIL.Image.LINEAR", "PIL.Image.BILINEAR", removed="10.0"),
    Alias("PIL.Image.CUBIC", "PIL.Image.BICUBIC", removed="10.0"),
    Alias("PIL.PILLOW_VERSION", "PIL.__version__", removed="9.0"),
    Alias("PIL.Image.PILLOW_VERSION", "PIL.__version__", removed="9.0"),
    Fallback("PIL.Image.isImageType", is_image, removed="12.0", fix="write isinstance(x, Image.Image)"),
]
