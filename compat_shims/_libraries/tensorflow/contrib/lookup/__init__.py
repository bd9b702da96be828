"""`tf.contrib.lookup`."""

from compat_shims._libraries.tensorflow.contrib.rows import mirrors, moved, written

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

ROWS = [
    *moved("lookup", "tf.python.ops.lookup_ops", _LOOKUP_OPS),
    *written(
        "lookup", f"{__name__}.tables", _TABLES, "use tf.lookup.StaticHashTable or tf.lookup.StaticVocabularyTable"
    ),
    *mirrors("lookup", "lookup_ops"),
]
