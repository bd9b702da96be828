"""What a layer of feature columns computes, whichever Keras it belongs to."""

from typing import Any, Dict, List

import tensorflow as tf
from tensorflow.python.feature_column import feature_column_v2


def dense(feature_columns: Any) -> List[Any]:
    """The columns in the order of their names."""
    columns = feature_column_v2._normalize_feature_columns(feature_columns)
    for column in columns:
        if not isinstance(column, feature_column_v2.DenseColumn):
            raise ValueError(f"{column.name} is not dense: wrap it in embedding_column or indicator_column")
    return columns


def side_by_side(columns: List[Any], features: Dict[str, Any], state: Any, by_column: Any = None) -> Any:
    if not isinstance(features, dict):
        raise ValueError(f"feature columns take a dictionary of features, not {type(features).__name__}")
    cache = feature_column_v2.FeatureTransformationCache(features)
    parts = {}
    for column in columns:
        values = column.get_dense_tensor(cache, state)
        parts[column] = tf.reshape(values, [tf.shape(values)[0], column.variable_shape.num_elements()])
    if by_column is not None:
        by_column.update(parts)
    return tf.concat(list(parts.values()), -1)
