"""`tf.contrib.data`."""

from compat_shims._libraries.tensorflow.contrib.rows import V1, mirrors, moved, written

_EXPERIMENTAL = """
    AUTOTUNE Counter CsvDataset Optional RandomDataset Reducer SqlDataset TFRecordWriter bucket_by_sequence_length
    choose_from_datasets copy_to_device dense_to_sparse_batch enumerate_dataset get_next_as_optional get_single_element
    group_by_reducer group_by_window ignore_errors make_batched_features_dataset make_csv_dataset
    make_saveable_from_iterator map_and_batch parallel_interleave parse_example_dataset prefetch_to_device
    rejection_resample sample_from_datasets scan shuffle_and_repeat unbatch unique
"""
_DATASET_METHODS = """
    assert_element_shape batch_and_drop_remainder padded_batch_and_drop_remainder read_batch_features reduce_dataset
    sliding_window_batch sloppy_interleave
"""
_DATA_MODULES = "batching grouping interleave_ops readers shuffle_ops sliding prefetching_ops error_ops resampling"

ROWS = [
    *moved("data", V1 + ".data.experimental", _EXPERIMENTAL),
    *moved("data", V1 + ".data", "Dataset Iterator FixedLengthRecordDataset TFRecordDataset TextLineDataset"),
    *written(
        "data",
        f"{__name__}.transformations",
        _DATASET_METHODS,
        "use the batch, window and interleave methods of tf.data.Dataset",
    ),
    *mirrors("data", *("python.ops." + each for each in _DATA_MODULES.split())),
]
