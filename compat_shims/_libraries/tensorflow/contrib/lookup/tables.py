"""Lookup tables under contrib's names and keywords."""

from typing import Any, Optional

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import lookup_ops

_FAST = lookup_ops.FastHashSpec


class HashTable(tf.lookup.StaticHashTable):
    def __init__(
        self, initializer: Any, default_value: Any, shared_name: Optional[str] = None, name: Optional[str] = None
    ) -> None:
        self._name_to_share = shared_name
        super().__init__(initializer, default_value, name)

    def _create_resource(self) -> Any:
        self._shared_name: Any = self._name_to_share or self._shared_name
        return super()._create_resource()

    @property
    def init(self) -> Any:
        return self.initializer


def index_table_from_tensor(
    mapping: Any,
    num_oov_buckets: int = 0,
    default_value: int = -1,
    hasher_spec: Any = _FAST,
    dtype: Any = tf.string,
    name: Optional[str] = None,
) -> Any:
    return lookup_ops.index_table_from_tensor(mapping, num_oov_buckets, default_value, hasher_spec, dtype, name)


def index_to_string_table_from_tensor(mapping: Any, default_value: str = "UNK", name: Optional[str] = None) -> Any:
    return lookup_ops.index_to_string_table_from_tensor(mapping, default_value, name)


def string_to_index_table_from_tensor(
    mapping: Any,
    num_oov_buckets: int = 0,
    default_value: int = -1,
    hasher_spec: Any = _FAST,
    name: Optional[str] = None,
) -> Any:
    return index_table_from_tensor(mapping, num_oov_buckets, default_value, hasher_spec, name=name)


def string_to_index_table_from_file(
    vocabulary_file: Any = None,
    num_oov_buckets: int = 0,
    vocab_size: Optional[int] = None,
    default_value: int = -1,
    hasher_spec: Any = _FAST,
    name: Optional[str] = None,
) -> Any:
    return lookup_ops.index_table_from_file(
        vocabulary_file, num_oov_buckets, vocab_size, default_value, hasher_spec, name=name
    )


def string_to_index(tensor: Any, mapping: Any, default_value: int = -1, name: Optional[str] = None) -> Any:
    return index_table_from_tensor(mapping, default_value=default_value, name=name).lookup(tensor)


def index_to_string(tensor: Any, mapping: Any, default_value: str = "UNK", name: Optional[str] = None) -> Any:
    return index_to_string_table_from_tensor(mapping, default_value, name).lookup(tensor)
