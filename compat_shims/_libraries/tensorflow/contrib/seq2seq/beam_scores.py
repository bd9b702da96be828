"""One step of beam search, with the length and coverage penalties of Wu et al. (2016)."""

from collections import namedtuple
from typing import Any, Tuple

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.seq2seq.attention_wrapper import AttentionWrapperState
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import size_of

__all__ = ["BeamSearchDecoderOutput", "BeamSearchDecoderState", "_beam_search_step"]

BeamSearchDecoderOutput = namedtuple("BeamSearchDecoderOutput", "scores predicted_ids parent_ids")
BeamSearchDecoderState = namedtuple(
    "BeamSearchDecoderState", "cell_state log_probs finished lengths accumulated_attention_probs"
)


def attention_for_coverage(cell_state: Any, weight: Any) -> Any:
    """The mean alignments of the state's attention layers, or `()` if there is no coverage penalty."""
    if not tf.is_tensor(weight) and weight == 0:
        return ()
    is_stack = isinstance(cell_state, tuple) and not isinstance(cell_state, AttentionWrapperState)
    layers = [each for each in (cell_state if is_stack else [cell_state]) if isinstance(each, AttentionWrapperState)]
    if not layers:
        raise ValueError("Coverage is measured on alignments, so coverage_penalty_weight needs an AttentionWrapper")
    return tf.reduce_mean([tf.reduce_mean(tf.nest.flatten(layer.alignments), 0) for layer in layers], 0)


def _beam_search_step(
    time: Any,
    logits: Any,
    next_cell_state: Any,
    beam_state: Any,
    batch_size: Any,
    beam_width: Any,
    end_token: Any,
    length_penalty_weight: Any,
    coverage_penalty_weight: Any = 0.0,
) -> Tuple[Any, Any]:
    vocabulary, dtype = size_of(logits, -1), logits.dtype
    is_end = tf.equal(tf.range(vocabulary), end_token)
    is_open = ~beam_state.finished
    # A finished beam can only repeat the end token, and at no cost.
    only_end = tf.where_v2(is_end, tf.zeros([], dtype), dtype.min)
    log_probs = beam_state.log_probs[:, :, None] + tf.where_v2(is_open[:, :, None], tf.nn.log_softmax(logits), only_end)

    lengths = beam_state.lengths[:, :, None] + tf.cast(is_open[:, :, None] & ~is_end, tf.int64)
    scores = log_probs / tf.cast(_length_penalty(lengths, length_penalty_weight), dtype)
    attended = attention_for_coverage(next_cell_state, coverage_penalty_weight)
    if tf.is_tensor(attended):
        attended = beam_state.accumulated_attention_probs + attended * tf.cast(is_open, dtype)[:, :, None]
        # Positions that got no attention at all are padding.
        covered = tf.where(tf.equal(attended, 0), tf.ones_like(attended), tf.minimum(attended, 1))
        penalty = tf.reduce_sum(tf.log(covered), 2) * tf.cast(beam_state.finished, dtype)
        scores += (penalty * coverage_penalty_weight)[:, :, None]

    best_scores, best = tf.nn.top_k(tf.reshape(scores, [batch_size, -1]), beam_width)
    for each in (best_scores, best):
        each.set_shape(beam_state.log_probs.shape)
    parents, words = best // vocabulary, best % vocabulary

    def inherited(value: Any) -> Any:
        if isinstance(value, tf.TensorArray) or value.shape.ndims < 2:
            return value
        chosen = tf.gather(value, parents, batch_dims=1)
        chosen.set_shape(value.shape)
        return chosen

    was_finished = inherited(beam_state.finished)
    state = BeamSearchDecoderState(
        cell_state=tf.nest.map_structure(inherited, next_cell_state),
        log_probs=tf.gather(tf.reshape(log_probs, [batch_size, -1]), best, batch_dims=1),
        finished=was_finished | tf.equal(words, end_token),
        lengths=inherited(beam_state.lengths) + tf.cast(~was_finished, tf.int64),
        accumulated_attention_probs=tf.nest.map_structure(inherited, attended),
    )
    return BeamSearchDecoderOutput(best_scores, words, parents), state


def _length_penalty(lengths: Any, weight: Any) -> Any:
    if not tf.is_tensor(weight) and weight == 0:
        return 1.0
    weight = tf.cast(weight, tf.float32)
    return (5 + tf.cast(lengths, tf.float32)) ** weight / 6.0**weight
