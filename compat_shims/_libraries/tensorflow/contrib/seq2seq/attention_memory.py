"""What every attention mechanism does with its memory."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn_cell_impl import _zero_state_tensors

from compat_shims._libraries.tensorflow.contrib.sequence_shapes import size_of

__all__ = [
    "AttentionMechanism",
    "_BaseAttentionMechanism",
    "_maybe_mask_score",
    "_prepare_memory",
    "_zero_state_tensors",
    "hardmax",
]


class AttentionMechanism:
    @property
    def alignments_size(self) -> Any:
        raise NotImplementedError

    @property
    def state_size(self) -> Any:
        raise NotImplementedError


class _BaseAttentionMechanism(AttentionMechanism):
    """Programs subclass this, so its private attributes keep their old names."""

    def __init__(
        self,
        query_layer: Any,
        memory: Any,
        probability_fn: Any,
        memory_sequence_length: Any = None,
        memory_layer: Any = None,
        check_inner_dims_defined: bool = True,
        score_mask_value: Any = None,
        custom_key_value_fn: Any = None,
        name: Any = None,
    ) -> None:
        if not callable(probability_fn):
            raise TypeError(f"probability_fn turns scores into alignments, but {probability_fn!r} is no function")

        def probabilities(score: Any, previous: Any) -> Any:
            masked = _maybe_mask_score(score, memory_sequence_length, score_mask_value=score_mask_value)
            return probability_fn(masked, previous)

        self._query_layer, self._memory_layer, self._probability_fn = query_layer, memory_layer, probabilities
        with tf.name_scope(name, "BaseAttentionMechanismInit"):
            values = _prepare_memory(memory, memory_sequence_length, check_inner_dims_defined=check_inner_dims_defined)
            keys = self.memory_layer(values) if self.memory_layer else values
            self._keys, self._values = custom_key_value_fn(keys, values) if custom_key_value_fn else (keys, values)
            self._batch_size, self._alignments_size = size_of(self._keys, 0), size_of(self._keys, 1)
        self.dtype = keys.dtype.base_dtype.name

    memory_layer = property(lambda self: self._memory_layer)
    query_layer = property(lambda self: self._query_layer)
    values = property(lambda self: self._values)
    keys = property(lambda self: self._keys)
    batch_size = property(lambda self: self._batch_size)

    @property
    def alignments_size(self) -> Any:
        return self._alignments_size

    @property
    def state_size(self) -> Any:
        return self._alignments_size

    def initial_alignments(self, batch_size: Any, dtype: Any) -> Any:
        return _zero_state_tensors(self._alignments_size, batch_size, dtype)

    def initial_state(self, batch_size: Any, dtype: Any) -> Any:
        return self.initial_alignments(batch_size, dtype)


def _prepare_memory(
    memory: Any, memory_sequence_length: Any = None, memory_mask: Any = None, check_inner_dims_defined: bool = True
) -> Any:
    """The memory with zeros past the end of each row."""

    def prepared(part: Any) -> Any:
        part = tf.convert_to_tensor(part, name="memory")
        if check_inner_dims_defined and not part.shape[2:].is_fully_defined():
            raise ValueError(f"Only the batch and time axes of the memory may be of unknown size: {part.shape}")
        mask = _mask_for(part, memory_sequence_length, memory_mask)
        if mask is None:
            return part
        return part * tf.cast(mask, part.dtype)[(...,) + (None,) * (len(part.shape) - 2)]

    return tf.nest.map_structure(prepared, memory)


def _maybe_mask_score(
    score: Any, memory_sequence_length: Any = None, memory_mask: Any = None, score_mask_value: Any = None
) -> Any:
    if memory_mask is not None and tf.convert_to_tensor(memory_mask).shape.ndims == 0:
        # The third argument was once the value.
        memory_mask, score_mask_value = None, memory_mask
    checks = []
    if memory_sequence_length is not None:
        message = "A row whose memory_sequence_length is below 1 has nothing to attend to."
        checks.append(tf.assert_positive(memory_sequence_length, message=message))
    with tf.control_dependencies(checks):
        mask = _mask_for(score, memory_sequence_length, memory_mask)
    if mask is None:
        return score
    return tf.where(
        mask, score, tf.ones_like(score) * (float("-inf") if score_mask_value is None else score_mask_value)
    )


def _mask_for(rows: Any, lengths: Any, mask: Any) -> Any:
    if lengths is not None and mask is not None:
        raise ValueError("The memory is masked twice: drop memory_mask, or drop memory_sequence_length")
    return mask if lengths is None else tf.sequence_mask(lengths, tf.shape(rows)[1])


def hardmax(logits: Any, name: Any = None) -> Any:
    with tf.name_scope(name, "Hardmax"):
        logits = tf.convert_to_tensor(logits)
        return tf.one_hot(tf.argmax(logits, -1), size_of(logits, -1), dtype=logits.dtype)
