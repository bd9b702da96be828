"""contrib's feature columns, made as those of `tf.feature_column`."""

from typing import Any, Dict, List, Optional, Tuple

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.refusals import refuse_unless

columns = tf.feature_column
# contrib.learn calls an array's one feature "", which tf.feature_column cannot use in a variable's name.
UNNAMED = "unnamed"
_KINDS = ("Bucketized", "Embedding", "Indicator", "Numeric")


def real_valued_column(
    column_name: str, dimension: int = 1, default_value: Any = None, dtype: Any = tf.float32, normalizer: Any = None
) -> Any:
    return columns.numeric_column(column_name or UNNAMED, (dimension,), default_value, dtype, normalizer)


def sparse_column_with_hash_bucket(
    column_name: str, hash_bucket_size: int, combiner: str = "sum", dtype: Any = tf.string, hash_keys: Any = None
) -> Any:
    refuse_unless(combiner=combiner == "sum", hash_keys=hash_keys is None)
    return columns.categorical_column_with_hash_bucket(column_name, hash_bucket_size, dtype)


def sparse_column_with_keys(
    column_name: str, keys: Any, default_value: int = -1, combiner: str = "sum", dtype: Any = tf.string
) -> Any:
    refuse_unless(combiner=combiner == "sum")
    return columns.categorical_column_with_vocabulary_list(column_name, tuple(keys), dtype, default_value)


def sparse_column_with_integerized_feature(
    column_name: str, bucket_size: int, combiner: str = "sum", dtype: Any = tf.int64
) -> Any:
    """An id past the last bucket, which contrib wrapped around, is an error here."""
    refuse_unless(combiner=combiner == "sum", dtype=dtype.is_integer)
    return columns.categorical_column_with_identity(column_name, bucket_size)


def sparse_column_with_vocabulary_file(
    column_name: str,
    vocabulary_file: str,
    num_oov_buckets: int = 0,
    vocab_size: Optional[int] = None,
    default_value: int = -1,
    combiner: str = "sum",
    dtype: Any = tf.string,
) -> Any:
    refuse_unless(combiner=combiner == "sum")
    default = None if num_oov_buckets else default_value
    return columns.categorical_column_with_vocabulary_file(
        column_name, vocabulary_file, vocab_size, num_oov_buckets, default, dtype
    )


def weighted_sparse_column(sparse_id_column: Any, weight_column_name: str, dtype: Any = tf.float32) -> Any:
    return columns.weighted_categorical_column(sparse_id_column, weight_column_name, dtype)


def one_hot_column(sparse_id_column: Any) -> Any:
    return columns.indicator_column(sparse_id_column)


def embedding_column(sparse_id_column: Any, *args: Any, **kwargs: Any) -> Any:
    return columns.embedding_column(sparse_id_column, *args, **kwargs)


def shared_embedding_columns(
    sparse_id_columns: Any,
    dimension: int,
    combiner: str = "mean",
    shared_embedding_name: Optional[str] = None,
    initializer: Any = None,
    *args: Any,
    **kwargs: Any,
) -> Tuple[Any, ...]:
    shared = columns.shared_embedding_columns(
        sparse_id_columns, dimension, combiner, initializer, shared_embedding_name, *args, **kwargs
    )
    return tuple(shared)


def bucketized_column(source_column: Any, boundaries: Any) -> Any:
    return columns.bucketized_column(source_column, sorted(set(boundaries)))


def crossed_column(
    columns: Any,
    hash_bucket_size: int,
    combiner: str = "sum",
    ckpt_to_load_from: Any = None,
    tensor_name_in_ckpt: Any = None,
    hash_key: Any = None,
) -> Any:
    refuse_unless(
        combiner=combiner == "sum", ckpt_to_load_from=not ckpt_to_load_from, tensor_name_in_ckpt=not tensor_name_in_ckpt
    )
    # tf.feature_column crosses the raw values of a hashed column.
    keys = [
        column.key if hasattr(column, "key") and hasattr(column, "hash_bucket_size") else column for column in columns
    ]
    return tf.feature_column.crossed_column(keys, hash_bucket_size, hash_key)


def create_feature_spec_for_parsing(feature_columns: Any) -> Dict[str, Any]:
    return columns.make_parse_example_spec(_listed(feature_columns))


def input_from_feature_columns(
    columns_to_tensors: Dict[str, Any],
    feature_columns: Any,
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
    cols_to_outs: Any = None,
) -> Any:
    """contrib put columns in another order than tf.feature_column does: by kind, and then by name."""
    outputs: Dict[Any, Any] = {} if cols_to_outs is None else cols_to_outs
    with tf.variable_scope(scope, "input_from_feature_columns"):
        features, listed = _named(columns_to_tensors), _listed(feature_columns)
        columns.input_layer(features, listed, weight_collections, trainable, cols_to_output_tensors=outputs)
        return tf.concat([outputs[column] for column in sorted(listed, key=_place)], 1)


def weighted_sum_from_feature_columns(
    columns_to_tensors: Dict[str, Any],
    feature_columns: Any,
    num_outputs: int,
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
) -> Tuple[Any, Dict[Any, Any], Any]:
    variables: Dict[Any, Any] = {}
    with tf.variable_scope(scope, "weighted_sum_from_feature_columns"):
        features, listed = _named(columns_to_tensors), _listed(feature_columns)
        total = columns.linear_model(features, listed, num_outputs, "sum", weight_collections, trainable, variables)
    (bias,) = variables.pop("bias")
    return total, variables, bias


def _place(column: Any) -> Tuple[int, str]:
    kind = type(column).__name__.strip("_")[: -len("Column")]
    return _KINDS.index(kind.replace("Shared", "")), "" if column.name == UNNAMED else column.name


def _listed(feature_columns: Any) -> List[Any]:
    return list(dict.fromkeys(feature_columns.values() if isinstance(feature_columns, dict) else feature_columns))


def _named(features: Dict[str, Any]) -> Dict[str, Any]:
    return {key or UNNAMED: value for key, value in features.items()}
