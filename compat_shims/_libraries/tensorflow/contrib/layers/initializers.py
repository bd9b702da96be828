"""contrib's initializers. Its truncated normal widens by sqrt(1.3), not by the factor that Keras uses."""

import math
from typing import Any, Callable, Optional

import tensorflow.compat.v1 as tf

_SHARE_OF_FAN_IN = {"FAN_IN": 1.0, "FAN_OUT": 0.0, "FAN_AVG": 0.5}


def variance_scaling_initializer(
    factor: float = 2.0,
    mode: str = "FAN_IN",
    uniform: bool = False,
    seed: Optional[int] = None,
    dtype: Any = tf.float32,
) -> Callable[..., Any]:
    if mode not in _SHARE_OF_FAN_IN:
        raise TypeError(f"mode is one of {', '.join(_SHARE_OF_FAN_IN)}, not {mode!r}")
    share, default_dtype = _SHARE_OF_FAN_IN[mode], _floating(dtype)

    def initializer(shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        dtype = default_dtype if dtype is None else _floating(dtype)
        sizes = [int(size) for size in shape]
        *window, inputs, outputs = sizes if len(sizes) > 1 else (sizes or [1]) * 2
        fan = share * inputs + (1 - share) * outputs
        for size in window:
            fan *= size
        if uniform:
            limit = math.sqrt(3.0 * factor / fan)
            return tf.random.uniform(sizes, -limit, limit, dtype, seed=seed)
        return tf.random.truncated_normal(sizes, 0.0, math.sqrt(1.3 * factor / fan), dtype, seed=seed)

    return initializer


def xavier_initializer(uniform: bool = True, seed: Optional[int] = None, dtype: Any = tf.float32) -> Callable[..., Any]:
    return variance_scaling_initializer(1.0, "FAN_AVG", uniform, seed, dtype)


def _floating(dtype: Any) -> Any:
    dtype = tf.as_dtype(dtype)
    if not dtype.is_floating:
        raise TypeError(f"this initializer is for floating-point variables, not {dtype.name}")
    return dtype
