"""Sliding windows over a time series."""

from typing import Any, Optional

import numpy as np
import tensorflow as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

leave_unconverted()


def timeseries_dataset_from_array(
    data: Any,
    targets: Any,
    sequence_length: int,
    sequence_stride: int = 1,
    sampling_rate: int = 1,
    batch_size: Optional[int] = 128,
    shuffle: bool = False,
    seed: Optional[int] = None,
    start_index: Optional[int] = None,
    end_index: Optional[int] = None,
) -> Any:
    if min(sequence_stride, sampling_rate) < 1:
        raise ValueError("sequence_stride and sampling_rate must be at least 1")
    if not 0 <= (start_index or 0) < (end_index or len(data)) <= len(data):
        raise ValueError(f"start_index and end_index must lie in order within the {len(data)} steps of the data")
    series = tf.convert_to_tensor(np.asarray(data)[start_index:end_index])
    offsets = np.arange(sequence_length) * sampling_rate
    count = int(series.shape[0]) - offsets[-1]
    if targets is not None:
        targets = tf.convert_to_tensor(np.asarray(targets)[start_index:end_index])
        count = min(count, int(targets.shape[0]))
    starts = np.arange(0, count, sequence_stride)
    if shuffle:
        seed = np.random.randint(10**6) if seed is None else seed
        np.random.RandomState(seed).shuffle(starts)

    def window(start: Any) -> Any:
        steps = tf.gather(series, start + offsets)
        return steps if targets is None else (steps, tf.gather(targets, start))

    dataset = tf.data.Dataset.from_tensor_slices(starts).map(window)
    if shuffle:
        dataset = dataset.shuffle(8 * (batch_size or 128), seed=seed)
    return dataset.batch(batch_size) if batch_size else dataset
