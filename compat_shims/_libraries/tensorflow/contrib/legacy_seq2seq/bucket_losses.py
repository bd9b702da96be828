"""Cross-entropy over lists of steps, and one model for each bucket of lengths."""

from typing import Any, List, Tuple

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

__all__ = ["model_with_buckets", "sequence_loss", "sequence_loss_by_example"]

leave_unconverted()


def sequence_loss_by_example(
    logits: Any,
    targets: Any,
    weights: Any,
    average_across_timesteps: bool = True,
    softmax_loss_function: Any = None,
    name: Any = None,
) -> Any:
    if not len(logits) == len(targets) == len(weights):
        raise ValueError(f"There are {len(logits)} logits, {len(targets)} targets and {len(weights)} weights.")
    loss = softmax_loss_function or _cross_entropy
    with tf.name_scope(name, "sequence_loss_by_example"):
        total = tf.add_n([loss(labels=targets[t], logits=logits[t]) * weights[t] for t in range(len(logits))])
        return total / (tf.add_n(weights) + 1e-12) if average_across_timesteps else total


def _cross_entropy(labels: Any, logits: Any) -> Any:
    return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=tf.reshape(labels, [-1]), logits=logits)


def sequence_loss(
    logits: Any,
    targets: Any,
    weights: Any,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    softmax_loss_function: Any = None,
    name: Any = None,
) -> Any:
    with tf.name_scope(name, "sequence_loss"):
        rows = sequence_loss_by_example(logits, targets, weights, average_across_timesteps, softmax_loss_function)
        total = tf.reduce_sum(rows)
        return total / tf.cast(tf.shape(targets[0])[0], total.dtype) if average_across_batch else total


def model_with_buckets(
    encoder_inputs: Any,
    decoder_inputs: Any,
    targets: Any,
    weights: Any,
    buckets: Any,
    seq2seq: Any,
    softmax_loss_function: Any = None,
    per_example_loss: bool = False,
    name: Any = None,
) -> Tuple[List[Any], List[Any]]:
    if len(encoder_inputs) < buckets[-1][0] or min(len(targets), len(weights)) < buckets[-1][1]:
        raise ValueError(f"The inputs, targets and weights must be as long as the last bucket, {buckets[-1]}.")
    loss: Any = sequence_loss_by_example if per_example_loss else sequence_loss
    outputs: List[Any] = []
    losses = []
    with tf.name_scope(name, "model_with_buckets"):
        for bucket in buckets:
            source, target = slice(bucket[0]), slice(bucket[1])
            with tf.variable_scope(tf.get_variable_scope(), reuse=True if outputs else None):
                logits, _ = seq2seq(encoder_inputs[source], decoder_inputs[target])
                outputs.append(logits)
                losses.append(
                    loss(logits, targets[target], weights[target], softmax_loss_function=softmax_loss_function)
                )
    return outputs, losses
