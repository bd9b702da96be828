"""Small functions that TensorFlow dropped."""

from typing import Any, List

import tensorflow as tf


def scalar() -> Any:
    return tf.TensorShape([])


def vector(length: Any) -> Any:
    return tf.TensorShape([length])


def matrix(rows: Any, cols: Any) -> Any:
    return tf.TensorShape([rows, cols])


def list_devices() -> List[str]:
    return [f"/job:localhost/replica:0/task:0{device.name}" for device in tf.config.list_logical_devices()]
