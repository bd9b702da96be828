"""Reading and writing variables."""

from typing import Any

import numpy as np


def get_value(x: Any) -> Any:
    return x.numpy() if hasattr(x, "numpy") else x


def set_value(x: Any, value: Any) -> None:
    x.assign(np.asarray(value, dtype=getattr(x.dtype, "name", x.dtype)))
