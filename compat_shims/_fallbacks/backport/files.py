"""File names as tf.io.gfile treats them."""

import os
import posixpath
from typing import Any


def join(path: Any, *paths: Any) -> str:
    """A URL takes forward slashes on every system."""
    parts = [os.fsdecode(part) for part in (path, *paths)]
    return (posixpath if "://" in parts[0][1:] else os.path).join(*parts)
