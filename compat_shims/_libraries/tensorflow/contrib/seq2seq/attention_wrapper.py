"""A cell that attends to one memory or several after each step."""

from collections import namedtuple
from typing import Any, Callable, Iterable, List, Tuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import rnn_cell_impl

from compat_shims._libraries.tensorflow.contrib.seq2seq.attention_memory import AttentionMechanism
from compat_shims._libraries.tensorflow.contrib.seq2seq.attention_scores import projection
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size, size_of

__all__ = ["AttentionWrapper", "AttentionWrapperState", "_compute_attention"]

_State = namedtuple("_State", "cell_state attention time alignments alignment_history attention_state")
_BATCH_SIZES_DIFFER = (
    "The batch sizes of the attention's memory and of the decoder differ. For a BeamSearchDecoder, repeat the memory "
    "and the initial state with tile_batch, and give zero_state batch_size * beam_width."
)


class AttentionWrapperState(_State):
    def clone(self, **kwargs: Any) -> Any:
        """A copy with some fields replaced by values of the same shapes."""

        def shaped_like(old: Any, new: Any) -> Any:
            if new is old or not (isinstance(old, tf.Tensor) and isinstance(new, tf.Tensor)):
                return new
            with tf.control_dependencies([tf.assert_equal(tf.shape(old), tf.shape(new), message=_BATCH_SIZES_DIFFER)]):
                new = tf.identity(new)
            new.set_shape(old.shape)
            return new

        return tf.nest.map_structure(shaped_like, self, self._replace(**kwargs))


def _compute_attention(
    attention_mechanism: Any, cell_output: Any, attention_state: Any, attention_layer: Any
) -> Tuple[Any, Any, Any]:
    alignments, attention_state = attention_mechanism(cell_output, state=attention_state)
    attention = tf.matmul(alignments[:, None], attention_mechanism.values)[:, 0]
    if attention_layer is not None:
        attention = attention_layer(tf.concat([cell_output, attention], 1))
    return attention, alignments, attention_state


def _several(value: Any) -> Tuple[Any, ...]:
    return tuple(value) if isinstance(value, (list, tuple)) else (value,)


class AttentionWrapper(rnn_cell_impl.RNNCell):
    """Programs subclass this, so its private attributes keep their old names."""

    def __init__(
        self,
        cell: Any,
        attention_mechanism: Any,
        attention_layer_size: Any = None,
        alignment_history: bool = False,
        cell_input_fn: Any = None,
        output_attention: bool = True,
        initial_cell_state: Any = None,
        name: Any = None,
        attention_layer: Any = None,
        attention_fn: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(name=name, dtype=dtype)
        rnn_cell_impl.assert_like_rnncell("cell", cell)
        self._is_multi = isinstance(attention_mechanism, (list, tuple))
        self._attention_mechanisms = _several(attention_mechanism)
        if not all(isinstance(each, AttentionMechanism) for each in self._attention_mechanisms):
            raise TypeError(f"attention_mechanism takes one or more AttentionMechanisms, not {attention_mechanism!r}")
        self._cell, self._output_attention, self._alignment_history = cell, output_attention, alignment_history
        self._cell_input_fn = cell_input_fn or (lambda inputs, attention: tf.concat([inputs, attention], -1))
        self._attention_fn = attention_fn or _compute_attention
        self._attention_layers, self._attention_layer_size = self._layers_for(attention_layer_size, attention_layer)
        self._initial_cell_state = initial_cell_state
        if initial_cell_state is not None:
            rows = size_of(tf.nest.flatten(initial_cell_state)[-1], 0)
            self._initial_cell_state = self._checked(initial_cell_state, rows)

    @property
    def output_size(self) -> Any:
        return self._attention_layer_size if self._output_attention else self._cell.output_size

    @property
    def state_size(self) -> Any:
        return AttentionWrapperState(
            cell_state=self._cell.state_size,
            attention=self._attention_layer_size,
            time=tf.TensorShape([]),
            alignments=self._for_each(lambda each: each.alignments_size),
            alignment_history=self._for_each(lambda each: each.alignments_size if self._alignment_history else ()),
            attention_state=self._for_each(lambda each: each.state_size),
        )

    def zero_state(self, batch_size: Any, dtype: Any) -> Any:
        def history(alignments: Any) -> Any:
            if not self._alignment_history:
                return ()
            return tf.TensorArray(dtype, 0, dynamic_size=True, element_shape=alignments.shape)

        with tf.name_scope(type(self).__name__ + "ZeroState"):
            cell_state = self._initial_cell_state
            if cell_state is None:
                cell_state = self._cell.zero_state(batch_size, dtype)
            alignments = [each.initial_alignments(batch_size, dtype) for each in self._attention_mechanisms]
            return AttentionWrapperState(
                cell_state=self._checked(cell_state, batch_size),
                attention=rnn_cell_impl._zero_state_tensors(self._attention_layer_size, batch_size, dtype),
                time=tf.zeros([], tf.int32),
                alignments=self._item_or_tuple(alignments),
                alignment_history=self._item_or_tuple(map(history, alignments)),
                attention_state=self._for_each(lambda each: each.initial_state(batch_size, dtype)),
            )

    def call(self, inputs: Any, state: Any) -> Any:
        if not isinstance(state, AttentionWrapperState):
            raise TypeError(f"A {type(state).__name__} is no AttentionWrapperState: start from zero_state().clone()")
        output, cell_state = self._cell(self._cell_input_fn(inputs, state.attention), state.cell_state)
        output = self._checked(output, size_of(output, 0))
        states = state.attention_state if self._is_multi else [state.attention_state]
        histories = state.alignment_history if self._is_multi else [state.alignment_history]
        results = [
            self._attention_fn(each, output, states[k], self._attention_layers[k] if self._attention_layers else None)
            for k, each in enumerate(self._attention_mechanisms)
        ]
        attentions, alignments, states = ([result[part] for result in results] for part in range(3))
        if self._alignment_history:
            histories = [history.write(state.time, alignments[k]) for k, history in enumerate(histories)]
        attention = tf.concat(attentions, 1)
        state = AttentionWrapperState(
            cell_state, attention, state.time + 1, *map(self._item_or_tuple, (alignments, histories, states))
        )
        return attention if self._output_attention else output, state

    def _layers_for(self, sizes: Any, layers: Any) -> Tuple[Any, int]:
        """The layers applied to the contexts, if any, and the width of all the results together."""
        mechanisms = self._attention_mechanisms
        if sizes is not None and layers is not None:
            raise ValueError("attention_layer has a size of its own, so leave out attention_layer_size")
        if sizes is None and layers is None:
            return None, sum(known_size(each.values.shape) for each in mechanisms)
        given = _several(layers if sizes is None else sizes)
        if len(given) != len(mechanisms):
            raise ValueError(f"Each of the {len(mechanisms)} attention mechanisms needs one layer, not {len(given)}")
        if sizes is not None:
            made = tuple(projection(size, "attention_layer", mechanisms[k].dtype) for k, size in enumerate(given))
            return made, sum(given)
        widths = [self._cell.output_size + known_size(each.values.shape) for each in mechanisms]
        return given, sum(known_size(layer.compute_output_shape([None, widths[k]])) for k, layer in enumerate(given))

    def _batch_size_checks(self, batch_size: Any, error_message: str) -> List[Any]:
        return [tf.assert_equal(batch_size, m.batch_size, message=error_message) for m in self._attention_mechanisms]

    def _checked(self, tensors: Any, batch_size: Any) -> Any:
        with tf.control_dependencies(self._batch_size_checks(batch_size, _BATCH_SIZES_DIFFER)):
            return tf.nest.map_structure(tf.identity, tensors)

    def _item_or_tuple(self, seq: Iterable[Any]) -> Any:
        return tuple(seq) if self._is_multi else next(iter(seq))

    def _for_each(self, read: Callable[[Any], Any]) -> Any:
        return self._item_or_tuple(map(read, self._attention_mechanisms))
