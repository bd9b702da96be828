"""The likelihood of tag sequences. Inputs are `[batch, time, tags]`, and `transition_params[i, j]` scores i, then j."""

from typing import Any, Tuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import rnn_cell_impl

from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size

__all__ = [
    "CrfForwardRnnCell",
    "crf_binary_score",
    "crf_log_likelihood",
    "crf_log_norm",
    "crf_multitag_sequence_score",
    "crf_sequence_score",
    "crf_unary_score",
]


class ChainCell(rnn_cell_impl.RNNCell):
    """Its state holds, for each tag, a score of the paths that end in it."""

    def __init__(self, transition_params: Any) -> None:
        super().__init__()
        self._transition_params = tf.convert_to_tensor(transition_params)
        self._num_tags = known_size(self._transition_params.shape, 0)

    @property
    def state_size(self) -> int:
        return self._num_tags

    @property
    def output_size(self) -> int:
        return self._num_tags

    def _extended(self, state: Any) -> Any:
        return state[:, :, None] + self._transition_params


class CrfForwardRnnCell(ChainCell):
    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> Any:
        state = inputs + tf.reduce_logsumexp(self._extended(state), 1)
        return state, state


def along_chain(cell: Any, inputs: Any, lengths: Any, output_dtype: Any = None) -> Any:
    """Run a cell over every step but the first, which is its initial state."""
    inputs = tf.convert_to_tensor(inputs)
    # One step of padding leaves even a chain of one something to loop over.
    rest = tf.concat([inputs[:, 1:], tf.zeros_like(inputs[:, :1])], 1)
    steps = tf.maximum(tf.minimum(tf.cast(lengths, tf.int32), tf.shape(inputs)[1]) - 1, 0)
    return tf.nn.dynamic_rnn(cell, rest, steps, initial_state=inputs[:, 0], dtype=output_dtype)


def crf_unary_score(tag_indices: Any, sequence_lengths: Any, inputs: Any) -> Any:
    return _sum_within(tf.gather(inputs, _within(tag_indices, sequence_lengths), batch_dims=2), sequence_lengths)


def crf_binary_score(tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> Any:
    tags = _within(tag_indices, sequence_lengths)
    scores = tf.gather_nd(transition_params, tf.stack([tags[:, :-1], tags[:, 1:]], 2))
    return _sum_within(scores, tf.convert_to_tensor(sequence_lengths) - 1)


def crf_sequence_score(inputs: Any, tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> Any:
    unary = crf_unary_score(tag_indices, sequence_lengths, inputs)
    return unary + crf_binary_score(tag_indices, sequence_lengths, transition_params)


def crf_log_norm(inputs: Any, sequence_lengths: Any, transition_params: Any) -> Any:
    _, scores = along_chain(CrfForwardRnnCell(transition_params), inputs, sequence_lengths)
    total = tf.reduce_logsumexp(scores, 1)
    return tf.where(tf.greater(sequence_lengths, 0), total, tf.zeros_like(total))


def crf_multitag_sequence_score(inputs: Any, tag_bitmap: Any, sequence_lengths: Any, transition_params: Any) -> Any:
    allowed = tf.where(tag_bitmap, inputs, tf.zeros_like(inputs) - float("inf"))
    return crf_log_norm(allowed, sequence_lengths, transition_params)


def crf_log_likelihood(
    inputs: Any, tag_indices: Any, sequence_lengths: Any, transition_params: Any = None
) -> Tuple[Any, Any]:
    if transition_params is None:
        transition_params = tf.get_variable("transitions", [known_size(inputs.shape, 2)] * 2)
    score = crf_sequence_score(inputs, tag_indices, sequence_lengths, transition_params)
    return score - crf_log_norm(inputs, sequence_lengths, transition_params), transition_params


def _within(tags: Any, lengths: Any) -> Any:
    """Padding may hold numbers that are no tags."""
    tags = tf.convert_to_tensor(tags)
    return tags * tf.sequence_mask(lengths, tf.shape(tags)[1], tags.dtype)


def _sum_within(scores: Any, lengths: Any) -> Any:
    return tf.reduce_sum(scores * tf.sequence_mask(lengths, tf.shape(scores)[1], scores.dtype), 1)
