"""The beam search decoder. Its cell sees `[batch * beam, ...]`, and everything else `[batch, beam, ...]`."""

from collections import namedtuple
from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.seq2seq.basic_decoder import CellDecoder
from compat_shims._libraries.tensorflow.contrib.seq2seq.beam_scores import (
    BeamSearchDecoderOutput,
    BeamSearchDecoderState,
    _beam_search_step,
    attention_for_coverage,
)
from compat_shims._libraries.tensorflow.contrib.seq2seq.beams import gather_tree, gather_tree_from_array
from compat_shims._libraries.tensorflow.contrib.seq2seq.inference_helpers import as_lookup
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import size_of, with_rank

__all__ = ["BeamSearchDecoder", "FinalBeamSearchDecoderOutput"]

FinalBeamSearchDecoderOutput = namedtuple("FinalBeamSearchDecoderOutput", "predicted_ids beam_search_decoder_output")


class BeamSearchDecoder(CellDecoder):
    def __init__(
        self,
        cell: Any,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        initial_state: Any,
        beam_width: int,
        output_layer: Any = None,
        length_penalty_weight: Any = 0.0,
        coverage_penalty_weight: Any = 0.0,
        reorder_tensor_arrays: bool = True,
    ) -> None:
        super().__init__(cell, output_layer)
        self._beam_width, self._reorder_tensor_arrays = beam_width, reorder_tensor_arrays
        self._length_penalty_weight, self._coverage_penalty_weight = length_penalty_weight, coverage_penalty_weight
        self._embedding_fn = as_lookup(embedding)
        self._end_token = with_rank(end_token, "end_token", 0, dtype=tf.int32)
        start_tokens = with_rank(start_tokens, "start_tokens", 1, dtype=tf.int32)
        self._batch_size, self._rows = tf.size(start_tokens), size_of(start_tokens, 0)
        self._start_tokens = tf.tile(start_tokens[:, None], [1, beam_width])
        self._start_inputs = self._embedding_fn(self._start_tokens)
        self._initial_cell_state = tf.nest.map_structure(self._maybe_split_batch_beams, initial_state, cell.state_size)
        self._dtype = tf.nest.flatten(self._initial_cell_state)[0].dtype
        # All beams start alike, so only the first is alive.
        self._finished = tf.tile(tf.range(beam_width)[None] > 0, [self._rows, 1])

    @property
    def batch_size(self) -> Any:
        return self._batch_size

    @property
    def tracks_own_finished(self) -> bool:
        return True

    @property
    def output_size(self) -> Any:
        return BeamSearchDecoderOutput(*[tf.TensorShape([self._beam_width])] * 3)

    @property
    def output_dtype(self) -> Any:
        return BeamSearchDecoderOutput(self._dtype, tf.int32, tf.int32)

    def initialize(self, name: Any = None) -> Any:
        zeros = tf.zeros_like(self._finished, self._dtype)
        state = BeamSearchDecoderState(
            cell_state=self._initial_cell_state,
            log_probs=tf.where(self._finished, zeros - float("inf"), zeros),
            finished=self._finished,
            lengths=tf.zeros_like(self._finished, tf.int64),
            accumulated_attention_probs=attention_for_coverage(self._initial_cell_state, self._coverage_penalty_weight),
        )
        return self._finished, self._start_inputs, state

    def step(self, time: Any, inputs: Any, state: Any, name: Any = None) -> Any:
        each, sizes = tf.nest.map_structure, self._cell.state_size
        with tf.name_scope(name, "BeamSearchDecoderStep"):
            cell_state = each(self._maybe_merge_batch_beams, state.cell_state, sizes)
            outputs, cell_state = self._cell(each(self._merge_batch_beams, inputs), cell_state)
            outputs, state = _beam_search_step(
                time,
                self._projected(each(self._split_batch_beams, outputs)),
                each(self._maybe_split_batch_beams, cell_state, sizes),
                state,
                self._batch_size,
                self._beam_width,
                self._end_token,
                self._length_penalty_weight,
                self._coverage_penalty_weight,
            )
            is_over, ids = tf.reduce_all(state.finished), outputs.predicted_ids
            inputs = tf.cond(is_over, lambda: self._start_inputs, lambda: self._embedding_fn(ids))
        return outputs, state, inputs, state.finished

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: Any) -> Any:
        def in_beam_order(value: Any) -> Any:
            if not self._is_sortable(value):
                return value
            return gather_tree_from_array(value.stack(), outputs.parent_ids, final_state.lengths)

        longest = tf.cast(tf.reduce_max(final_state.lengths, 1), tf.int32)
        ids = gather_tree(outputs.predicted_ids, outputs.parent_ids, longest, self._end_token)
        cell_state = tf.nest.map_structure(in_beam_order, final_state.cell_state)
        return FinalBeamSearchDecoderOutput(ids, outputs), final_state._replace(cell_state=cell_state)

    def _is_sortable(self, value: Any) -> bool:
        if not (self._reorder_tensor_arrays and isinstance(value, tf.TensorArray) and value.element_shape.ndims):
            return False
        sizes = value.element_shape.as_list()
        if sizes[0] is None or not isinstance(self._rows, int):
            return True
        # 1.15 left an array alone unless its steps fitted both layouts, and programs then call `stack` on it.
        fits_split = len(sizes) < 2 or sizes[1] is None or sizes[:2] == [self._rows, self._beam_width]
        return bool(sizes[0] == self._rows * self._beam_width and fits_split)

    def _merge_batch_beams(self, t: Any, s: Any = None) -> Any:
        return _with_leading(t, 2, [self._rows * self._beam_width], s)

    def _split_batch_beams(self, t: Any, s: Any = None) -> Any:
        return _with_leading(t, 1, [self._rows, self._beam_width], s)

    def _maybe_merge_batch_beams(self, t: Any, s: Any) -> Any:
        return t if isinstance(t, tf.TensorArray) or len(t.shape) < 2 else self._merge_batch_beams(t, s)

    def _maybe_split_batch_beams(self, t: Any, s: Any) -> Any:
        return t if isinstance(t, tf.TensorArray) or len(t.shape) < 1 else self._split_batch_beams(t, s)


def _with_leading(tensor: Any, count: int, leading: Any, inner_size: Any) -> Any:
    """Replace the first `count` axes. `inner_size` is what is known of the others."""
    reshaped = tf.reshape(tensor, leading + [size_of(tensor, axis) for axis in range(count, len(tensor.shape))])
    inner_size = tf.get_static_value(inner_size) if tf.is_tensor(inner_size) else inner_size
    reshaped.set_shape(tf.TensorShape([None] * len(leading)).concatenate(inner_size))
    return reshaped
