"""Weighted cross-entropy over `[batch, time]`."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.sequence_shapes import with_rank

__all__ = ["sequence_loss"]


def sequence_loss(
    logits: Any,
    targets: Any,
    weights: Any,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    sum_over_timesteps: bool = False,
    sum_over_batch: bool = False,
    softmax_loss_function: Any = None,
    name: Any = None,
) -> Any:
    """An average divides by the sum of the weights, and a "sum" by the number of them that are not zero."""
    if (average_across_timesteps and sum_over_timesteps) or (average_across_batch and sum_over_batch):
        raise ValueError("An axis cannot be both averaged and summed: set its average_across argument to False.")
    averaged = [axis for axis, wanted in enumerate([average_across_batch, average_across_timesteps]) if wanted]
    summed = [axis for axis, wanted in enumerate([sum_over_batch, sum_over_timesteps]) if wanted]
    with tf.name_scope(name, "sequence_loss"):
        logits, targets = with_rank(logits, "logits", 3), with_rank(targets, "targets", 2)
        weights, shape = with_rank(weights, "weights", 2), tf.shape(logits)
        loss_function = softmax_loss_function or tf.nn.sparse_softmax_cross_entropy_with_logits
        losses = loss_function(labels=tf.reshape(targets, [-1]), logits=tf.reshape(logits, [-1, shape[2]]))
        losses = losses * tf.reshape(weights, [-1])
        axes = averaged or summed
        # A loss function may return a column, which broadcasts to more values than `[batch, time]` holds.
        total = tf.reduce_sum(losses) if len(axes) == 2 else tf.reduce_sum(tf.reshape(losses, shape[:2]), axes)
        if not axes:
            return total
        size = tf.reduce_sum(weights, axes) if averaged else tf.cast(tf.math.count_nonzero(weights, axes), total.dtype)
        return tf.div_no_nan(total, size)
