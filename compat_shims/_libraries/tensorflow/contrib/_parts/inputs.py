"""`tf.contrib.data`, `lookup` and `image`."""

from compat_shims._libraries.tensorflow.contrib._parts.rows import V1, mirrors, moved, written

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
_LOOKUP_OPS = """
    FastHashSpec HasherSpec IdTableWithHashBuckets InitializableLookupTableBase KeyValueTensorInitializer
    LookupInterface MutableDenseHashTable=DenseHashTable MutableHashTable StrongHashSpec TableInitializerBase
    TextFileIdTableInitializer TextFileIndex TextFileInitializer TextFileStringTableInitializer index_table_from_file
    index_to_string_table_from_file
"""
_TABLES = """
    HashTable index_table_from_tensor index_to_string index_to_string_table_from_tensor string_to_index
    string_to_index_table_from_file string_to_index_table_from_tensor
"""
_GEOMETRY = """
    angles_to_projective_transforms compose_transforms flat_transforms_to_matrices matrices_to_flat_transforms rotate
    transform translate translations_to_projective_transforms dense_image_warp
"""

ROWS = [
    *moved("data", V1 + ".data.experimental", _EXPERIMENTAL),
    # These left contrib in 1.4.
    *moved("data", V1 + ".data", "Dataset Iterator FixedLengthRecordDataset TFRecordDataset TextLineDataset"),
    *written("data", "datasets", _DATASET_METHODS, "use the batch, window and interleave methods of tf.data.Dataset"),
    *mirrors("data", *("python.ops." + each for each in _DATA_MODULES.split())),
    *moved("lookup", "tf.python.ops.lookup_ops", _LOOKUP_OPS),
    *written("lookup", "tables", _TABLES, "use tf.lookup.StaticHashTable or tf.lookup.StaticVocabularyTable"),
    *mirrors("lookup", "lookup_ops"),
    *written("image", "image", _GEOMETRY, "use keras.ops.image.affine_transform or map_coordinates"),
    *mirrors("image", "python.ops.image_ops"),
]
