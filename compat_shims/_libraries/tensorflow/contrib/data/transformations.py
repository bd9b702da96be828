"""Transformations of `tf.contrib.data` that became methods of `tf.data.Dataset`."""

from typing import Any, Callable, Optional

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.data.util import nest

Transformation = Callable[[Any], Any]


def batch_and_drop_remainder(batch_size: Any) -> Transformation:
    return lambda dataset: dataset.batch(batch_size, drop_remainder=True)


def padded_batch_and_drop_remainder(batch_size: Any, padded_shapes: Any, padding_values: Any = None) -> Transformation:
    return lambda dataset: dataset.padded_batch(batch_size, padded_shapes, padding_values, drop_remainder=True)


def sloppy_interleave(map_func: Any, cycle_length: Any, block_length: Any = 1) -> Transformation:
    return tf.data.experimental.parallel_interleave(map_func, cycle_length, block_length, sloppy=True)


def sliding_window_batch(
    window_size: Any, stride: Any = None, window_shift: Any = None, window_stride: Any = 1
) -> Transformation:
    shifts = [shift for shift in (stride, window_shift) if shift is not None] or [1]
    if len(shifts) > 1:
        raise ValueError("stride is the old name of window_shift: give only one")

    @tf.autograph.experimental.do_not_convert
    def stacked(*window: Any) -> Any:
        return tf.data.Dataset.zip(window if len(window) > 1 else window[0]).batch(window_size)

    return lambda dataset: dataset.window(window_size, shifts[0], window_stride, drop_remainder=True).flat_map(stacked)


def assert_element_shape(expected_shapes: Any) -> Transformation:
    @tf.autograph.experimental.do_not_convert
    def checked(*parts: Any) -> Any:
        element = parts if len(parts) > 1 else parts[0]
        return nest.map_structure_up_to(element, tf.ensure_shape, element, expected_shapes)

    return lambda dataset: dataset.map(checked)


def reduce_dataset(dataset: Any, reducer: Any) -> Any:
    return dataset.reduce(reducer.init_func(np.int64(0)), reducer.reduce_func)


def read_batch_features(
    file_pattern: Any,
    batch_size: int,
    features: Any,
    reader: Any = tf.data.TFRecordDataset,
    reader_args: Any = None,
    randomize_input: bool = True,
    num_epochs: Optional[int] = None,
    capacity: int = 10000,
) -> Any:
    batches = tf.data.experimental.make_batched_features_dataset(
        file_pattern, batch_size, features, reader, None, reader_args, num_epochs, randomize_input, capacity
    )
    return tf.data.make_one_shot_iterator(batches).get_next()
