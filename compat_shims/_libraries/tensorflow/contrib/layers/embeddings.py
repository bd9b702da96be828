"""Embedding layers of `tf.contrib.layers`, which tf_slim left behind."""

from typing import Any, Optional

import tensorflow.compat.v1 as tf

from compat_shims.toolkit import require

slim = require("tf_slim", "tf-slim")


def embed_sequence(
    ids: Any,
    vocab_size: Optional[int] = None,
    embed_dim: Optional[int] = None,
    unique: bool = False,
    initializer: Any = None,
    regularizer: Any = None,
    trainable: bool = True,
    scope: Any = None,
    reuse: Any = None,
) -> Any:
    shape = [vocab_size, embed_dim] if vocab_size and embed_dim else None
    if shape is None and not reuse:
        raise ValueError("a new embedding needs both vocab_size and embed_dim")
    with tf.variable_scope(scope, "EmbedSequence", [ids], reuse=reuse):
        table = _table(shape, initializer, regularizer, trainable)
        return (embedding_lookup_unique if unique else tf.nn.embedding_lookup)(table, ids)


def bow_encoder(
    ids: Any,
    vocab_size: int,
    embed_dim: int,
    sparse_lookup: bool = True,
    initializer: Any = None,
    regularizer: Any = None,
    trainable: bool = True,
    scope: Any = None,
    reuse: Any = None,
) -> Any:
    """The mean embedding of each row. A sparse lookup takes 0 for padding."""
    if not (vocab_size and embed_dim):
        raise ValueError("an embedding needs both vocab_size and embed_dim")
    with tf.variable_scope(scope, "bow_encoder", [ids], reuse=reuse):
        table = _table([vocab_size, embed_dim], initializer, regularizer, trainable)
        if not sparse_lookup:
            return tf.reduce_mean(tf.nn.embedding_lookup(table, ids), 1)
        words = ids if isinstance(ids, tf.SparseTensor) else tf.sparse.from_dense(ids)
        return safe_embedding_lookup_sparse([table], words, default_id=0)


def embedding_lookup_unique(params: Any, ids: Any, partition_strategy: str = "mod", name: Optional[str] = None) -> Any:
    with tf.name_scope(name, "EmbeddingLookupUnique", [params, ids]):
        ids = tf.convert_to_tensor(ids)
        distinct, places = tf.unique(tf.reshape(ids, [-1]))
        places = tf.ensure_shape(tf.reshape(places, tf.shape(ids)), ids.shape)
        return tf.gather(tf.nn.embedding_lookup(params, distinct, partition_strategy), places)


def safe_embedding_lookup_sparse(
    embedding_weights: Any,
    sparse_ids: Any,
    sparse_weights: Any = None,
    combiner: Optional[str] = None,
    default_id: Optional[int] = None,
    name: Optional[str] = None,
    partition_strategy: str = "div",
    max_norm: Any = None,
) -> Any:
    return tf.nn.safe_embedding_lookup_sparse(
        embedding_weights,
        sparse_ids,
        sparse_weights,
        combiner or "mean",
        default_id,
        name,
        partition_strategy,
        max_norm,
    )


def _table(shape: Any, initializer: Any, regularizer: Any, trainable: bool) -> Any:
    return slim.model_variable(
        "embeddings", shape, initializer=initializer, regularizer=regularizer, trainable=trainable
    )
