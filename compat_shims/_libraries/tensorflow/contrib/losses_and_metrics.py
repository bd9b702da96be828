"""`tf.contrib.losses` and `metrics`, which live on in tf_slim."""

from compat_shims._libraries.tensorflow.contrib.rows import V1, mirrors, moved, whole

_LOSSES = """
    absolute_difference add_loss compute_weighted_loss cosine_distance get_losses get_regularization_losses
    get_total_loss hinge_loss log_loss mean_pairwise_squared_error mean_squared_error metric_learning
    sigmoid_cross_entropy softmax_cross_entropy sparse_softmax_cross_entropy
"""

ROWS = [
    *moved("losses", "tf_slim.losses", _LOSSES),
    *mirrors("losses", "python.losses", "python.losses.loss_ops"),
    whole("losses.python.metric_learning.metric_loss_ops", "tf_slim.losses.metric_learning"),
    whole("metrics", "tf_slim.metrics"),
    *moved("metrics", V1 + ".sets", "set_difference set_intersection set_size set_union"),
    *moved("metrics", V1, "confusion_matrix"),
    whole("metrics.python.ops.metric_ops", "tf_slim.metrics.metric_ops"),
    whole("metrics.python.metrics.classification", "tf_slim.metrics.classification"),
]
