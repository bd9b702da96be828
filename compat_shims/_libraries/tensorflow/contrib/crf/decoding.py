"""The best tag sequence, by the Viterbi algorithm: in the graph, or in NumPy for one sequence."""

from typing import Any, List, Tuple

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops import rnn_cell_impl

from compat_shims._libraries.tensorflow.contrib.crf.scores import ChainCell, along_chain

__all__ = ["CrfDecodeBackwardRnnCell", "CrfDecodeForwardRnnCell", "crf_decode", "viterbi_decode"]


class CrfDecodeForwardRnnCell(ChainCell):
    """Its output is each tag's best predecessor."""

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> Any:
        scores = self._extended(state)
        return tf.argmax(scores, 1, output_type=tf.int32), inputs + tf.reduce_max(scores, 1)


class CrfDecodeBackwardRnnCell(rnn_cell_impl.RNNCell):
    """Steps from a tag to its predecessor."""

    state_size = output_size = 1

    def __init__(self, num_tags: int) -> None:
        super().__init__()
        self._num_tags = num_tags

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> Any:
        tags = tf.gather(inputs, state, batch_dims=1)
        return tags, tags


def crf_decode(potentials: Any, transition_params: Any, sequence_length: Any) -> Tuple[Any, Any]:
    forward = CrfDecodeForwardRnnCell(transition_params)
    predecessors, scores = along_chain(forward, potentials, sequence_length, tf.int32)
    lengths = tf.minimum(tf.cast(sequence_length, tf.int32), tf.shape(potentials)[1])
    steps = tf.maximum(lengths - 1, 0)
    last = tf.argmax(scores, 1, output_type=tf.int32)[:, None]
    backward = CrfDecodeBackwardRnnCell(forward.state_size)
    earlier, _ = tf.nn.dynamic_rnn(backward, tf.reverse_sequence(predecessors, steps, seq_axis=1), steps, last)
    tags = tf.reverse_sequence(tf.concat([last, earlier[:, :-1, 0]], 1), lengths, seq_axis=1)
    return tags, tf.reduce_max(scores, 1)


def viterbi_decode(score: Any, transition_params: Any) -> Tuple[List[Any], Any]:
    score = np.asarray(score)
    best, predecessors = score[0], []
    for step in score[1:]:
        extended = best[:, None] + transition_params
        predecessors.append(extended.argmax(0))
        best = (step + extended.max(0)).astype(score.dtype)
    # Plain integers print as NumPy 1's did.
    path = [int(best.argmax())]
    for choices in reversed(predecessors):
        path.append(int(choices[path[-1]]))
    return path[::-1], best.max()
