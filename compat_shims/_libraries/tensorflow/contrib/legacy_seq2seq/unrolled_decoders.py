"""Decoders over a list of steps."""

from typing import Any, List, Tuple

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.rnn.cell_wrappers import window_attention
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size
from compat_shims._libraries.tensorflow.shared.linear import _linear

__all__ = [
    "_extract_argmax_and_embed",
    "attention_decoder",
    "embedding_attention_decoder",
    "embedding_rnn_decoder",
    "rnn_decoder",
]

Decoded = Tuple[List[Any], Any]


def _extract_argmax_and_embed(embedding: Any, output_projection: Any = None, update_embedding: bool = True) -> Any:
    def embed_best(output: Any, _: int) -> Any:
        logits = output if output_projection is None else tf.nn.xw_plus_b(output, *output_projection)
        embedded = tf.nn.embedding_lookup(embedding, tf.argmax(logits, 1))
        return embedded if update_embedding else tf.stop_gradient(embedded)

    return embed_best


def new_embedding(num_symbols: int, embedding_size: int, output_projection: Any) -> Any:
    if output_projection is not None:
        tf.convert_to_tensor(output_projection[1]).shape.assert_is_compatible_with([num_symbols])
    return tf.get_variable("embedding", [num_symbols, embedding_size])


def embedded(embedding: Any, steps: Any) -> List[Any]:
    return [tf.nn.embedding_lookup(embedding, ids) for ids in steps]


def _unroll(steps: Any, state: Any, advance: Any, loop_function: Any) -> Decoded:
    outputs: List[Any] = []
    for index, inputs in enumerate(steps):
        if index:
            tf.get_variable_scope().reuse_variables()
            if loop_function is not None:
                with tf.variable_scope("loop_function", reuse=True):
                    inputs = loop_function(outputs[-1], index)
        output, state = advance(inputs, state)
        outputs.append(output)
    return outputs, state


def rnn_decoder(
    decoder_inputs: Any, initial_state: Any, cell: Any, loop_function: Any = None, scope: Any = None
) -> Decoded:
    with tf.variable_scope(scope or "rnn_decoder"):
        return _unroll(decoder_inputs, initial_state, cell, loop_function)


def embedding_rnn_decoder(
    decoder_inputs: Any,
    initial_state: Any,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    output_projection: Any = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_rnn_decoder"):
        embedding = new_embedding(num_symbols, embedding_size, output_projection)
        feed = _extract_argmax_and_embed(embedding, output_projection, update_embedding_for_previous)
        return rnn_decoder(embedded(embedding, decoder_inputs), initial_state, cell, feed if feed_previous else None)


def attention_decoder(
    decoder_inputs: Any,
    initial_state: Any,
    attention_states: Any,
    cell: Any,
    output_size: Any = None,
    num_heads: int = 1,
    loop_function: Any = None,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    if not decoder_inputs or num_heads < 1:
        raise ValueError("An attention decoder needs at least one input and one head.")
    size = known_size(attention_states.shape, 2)
    heads: List[Tuple[Any, Any]] = []

    def attend(state: Any, reuse: Any = None) -> List[Any]:
        contexts = []
        for head, (keys, vector) in enumerate(heads):
            with tf.variable_scope(f"Attention_{head}", reuse=reuse):
                query = tf.cast(_linear(state, size, True), keys.dtype)
                contexts.append(window_attention(attention_states, keys, query, vector))
        return contexts

    def advance(inputs: Any, carried: Any) -> Any:
        state, contexts = carried
        output, state = cell(_linear([tf.cast(inputs, dtype), *contexts], known_size(inputs.shape), True), state)
        contexts = attend(state, reuse=initial_state_attention or None)
        with tf.variable_scope("AttnOutputProjection"):
            output = _linear([tf.cast(output, dtype), *contexts], output_size or cell.output_size, True)
        return output, (state, contexts)

    with tf.variable_scope(scope or "attention_decoder", dtype=dtype) as variables:
        dtype = variables.dtype
        for head in range(num_heads):
            kernel = tf.get_variable(f"AttnW_{head}", [1, 1, size, size])
            heads.append((tf.tensordot(attention_states, kernel[0, 0], 1), tf.get_variable(f"AttnV_{head}", [size])))
        if initial_state_attention:
            contexts = attend(initial_state)
        else:
            contexts = [tf.zeros([tf.shape(decoder_inputs[0])[0], size], dtype)] * num_heads
        outputs, (state, _) = _unroll(decoder_inputs, (initial_state, contexts), advance, loop_function)
    return outputs, state


def embedding_attention_decoder(
    decoder_inputs: Any,
    initial_state: Any,
    attention_states: Any,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_size: Any = None,
    output_projection: Any = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_attention_decoder", dtype=dtype):
        embedding = new_embedding(num_symbols, embedding_size, output_projection)
        feed = _extract_argmax_and_embed(embedding, output_projection, update_embedding_for_previous)
        return attention_decoder(
            embedded(embedding, decoder_inputs),
            initial_state,
            attention_states,
            cell,
            output_size,
            num_heads,
            feed if feed_previous else None,
            initial_state_attention=initial_state_attention,
        )
