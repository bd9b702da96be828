"""Tensors that hold a figure from the allocator of the device for which they were made."""

from typing import Any, Callable

import numpy as np
import tensorflow as tf
from tensorflow.python.client import device_lib


def bytes_in_use() -> Any:
    return _figure("BytesInUse", lambda device: _usage(device, "current"))


def max_bytes_in_use() -> Any:
    return _figure("MaxBytesInUse", lambda device: _usage(device, "peak"))


def bytes_limit() -> Any:
    def limit(device: str) -> int:
        return next(each.memory_limit for each in device_lib.list_local_devices() if each.name.endswith(device))

    return _figure("BytesLimit", limit)


def _usage(device: str, key: str) -> int:
    """On many processors, the allocator of main memory keeps no figures."""
    return int(tf.config.experimental.get_memory_info(device)[key]) if device.startswith("GPU") else 0


def _figure(name: str, read: Callable[[str], int]) -> Any:
    requested = tf.DeviceSpec.from_string(tf.constant(0).device)

    def value() -> Any:
        is_on_gpu = requested.device_type != "CPU" and tf.config.get_visible_devices("GPU")
        return np.int64(read(f"GPU:{requested.device_index or 0}" if is_on_gpu else "CPU:0"))

    with tf.device("/cpu:0"):
        figure = tf.compat.v1.py_func(value, [], tf.int64, name=name)
    figure.set_shape([])
    return figure
