"""`tf.contrib.slim` and `tf.contrib.layers`."""

from compat_shims._libraries.tensorflow.contrib.rows import V1, mirrors, moved, whole, written

_INNER = "layers.python.layers"
_IN_SLIM = """
    GDN OPTIMIZER_CLS_NAMES OPTIMIZER_SUMMARIES RevBlock adaptive_clipping_fn avg_pool2d avg_pool3d batch_norm bias_add
    bucketize conv1d conv2d conv2d_in_plane conv2d_transpose conv3d conv3d_transpose convolution convolution1d
    convolution2d convolution2d_in_plane convolution2d_transpose convolution3d convolution3d_transpose dense_to_sparse
    dropout elu flatten fully_connected gdn group_norm images_to_sequence instance_norm layer_norm
    legacy_fully_connected legacy_linear legacy_relu linear max_pool2d max_pool3d maxout one_hot_encoding optimize_loss
    pool recompute_grad relu relu6 repeat rev_block scale_gradient separable_conv2d separable_convolution2d
    sequence_to_images softmax spatial_softmax stack summarize_activation summarize_activations summarize_biases
    summarize_collection summarize_tensor summarize_tensors summarize_variables summarize_weights unit_norm
"""
_INITIALIZERS = "xavier_initializer xavier_initializer_conv2d=xavier_initializer variance_scaling_initializer"
_REGULARIZERS = "l1_regularizer l2_regularizer l1_l2_regularizer sum_regularizer apply_regularization"
_SAME_IN_SLIM = "use the function of the same name in tf_slim"
_EMBEDDINGS = "bow_encoder embed_sequence embedding_lookup_unique safe_embedding_lookup_sparse"
_LOOK_UP = "make the table with tf.compat.v1.get_variable and read it with tf.nn.embedding_lookup"
_COLUMNS = """
    real_valued_column sparse_column_with_hash_bucket sparse_column_with_keys sparse_column_with_integerized_feature
    sparse_column_with_vocabulary_file weighted_sparse_column one_hot_column embedding_column shared_embedding_columns
    bucketized_column crossed_column create_feature_spec_for_parsing input_from_feature_columns
    weighted_sum_from_feature_columns
"""

ROWS = [
    whole("slim", "tf_slim", fix="import tf_slim as slim"),
    whole("slim.python.slim", "tf_slim"),
    *moved("slim", "tf.compat.v1", "nn"),
    *moved("slim", "tf_slim.ops", "variables"),
    *written("slim", f"{__name__}.embeddings", _EMBEDDINGS, _LOOK_UP),
    *moved("layers", "tf_slim", _IN_SLIM),
    *moved("layers", "tf_slim.layers", "summaries"),
    *written("layers", f"{__name__}.initializers", _INITIALIZERS, _SAME_IN_SLIM),
    *written("layers", f"{__name__}.regularizers", _REGULARIZERS, _SAME_IN_SLIM),
    *written("layers", f"{__name__}.embeddings", _EMBEDDINGS, _LOOK_UP),
    *written(
        "layers",
        f"{__name__}.feature_columns",
        _COLUMNS,
        f"use {V1}.feature_column",
        fidelity="approximate",
        reason="These are the columns of tf.feature_column: their variables have other names, so old checkpoints do "
        "not restore, and crosses hash to other buckets.",
    ),
    *mirrors("layers", "feature_column", "python.layers"),
    *mirrors("layers", *(f"python.layers.{each}" for each in ("encoders", "embedding_ops"))),
    *mirrors("layers", *(f"python.layers.{each}" for each in ("feature_column", "feature_column_ops"))),
    *moved(_INNER, "tf_slim.layers", "layers normalization optimizers rev_block_lib utils"),
    *moved("layers.python.ops", "tf_slim.layers", "bucketization_op sparse_ops"),
    *written(_INNER + ".initializers", f"{__name__}.initializers", _INITIALIZERS, _SAME_IN_SLIM),
    *written(_INNER + ".regularizers", f"{__name__}.regularizers", _REGULARIZERS, _SAME_IN_SLIM),
]
