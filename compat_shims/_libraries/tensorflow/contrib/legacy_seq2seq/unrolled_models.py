"""Whole encoder-decoder models. Unless they are tied, the encoder runs a copy of the cell."""

import copy
from functools import partial
from typing import Any, Callable, Dict, Tuple
from weakref import WeakKeyDictionary

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.legacy_seq2seq import unrolled_decoders
from compat_shims._libraries.tensorflow.contrib.legacy_seq2seq.unrolled_decoders import Decoded
from compat_shims._libraries.tensorflow.contrib.rnn.projections import EmbeddingWrapper, OutputProjectionWrapper
from compat_shims.toolkit import remembered

__all__ = [
    "basic_rnn_seq2seq",
    "embedding_attention_seq2seq",
    "embedding_rnn_seq2seq",
    "embedding_tied_rnn_seq2seq",
    "one2many_rnn_seq2seq",
    "tied_rnn_seq2seq",
]


class _Copies(WeakKeyDictionary):  # type: ignore[type-arg]
    """Of each cell, by the name of the scope."""


def basic_rnn_seq2seq(
    encoder_inputs: Any, decoder_inputs: Any, cell: Any, dtype: Any = tf.float32, scope: Any = None
) -> Decoded:
    with tf.variable_scope(scope or "basic_rnn_seq2seq"):
        _, state = tf.nn.static_rnn(_copy_for_encoder(cell), encoder_inputs, dtype=dtype)
        return unrolled_decoders.rnn_decoder(decoder_inputs, state, cell)


def tied_rnn_seq2seq(
    encoder_inputs: Any,
    decoder_inputs: Any,
    cell: Any,
    loop_function: Any = None,
    dtype: Any = tf.float32,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope("combined_tied_rnn_seq2seq") as variables:
        scope = scope or "tied_rnn_seq2seq"
        _, state = tf.nn.static_rnn(cell, encoder_inputs, dtype=dtype, scope=scope)
        variables.reuse_variables()
        return unrolled_decoders.rnn_decoder(decoder_inputs, state, cell, loop_function, scope)


def embedding_rnn_seq2seq(
    encoder_inputs: Any,
    decoder_inputs: Any,
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_rnn_seq2seq", dtype=dtype):
        _, state = _encode(_copy_for_encoder(cell), encoder_inputs, num_encoder_symbols, embedding_size)
        cell = _projecting(cell, num_decoder_symbols, output_projection)
        arguments = decoder_inputs, state, cell, num_decoder_symbols, embedding_size, output_projection
        return _decode(partial(unrolled_decoders.embedding_rnn_decoder, *arguments), feed_previous)


def embedding_tied_rnn_seq2seq(
    encoder_inputs: Any,
    decoder_inputs: Any,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    num_decoder_symbols: Any = None,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> Decoded:
    def run(feed_previous: bool, update_embedding_for_previous: bool) -> Decoded:
        feed = unrolled_decoders._extract_argmax_and_embed(embedding, output_projection, update_embedding_for_previous)
        return tied_rnn_seq2seq(sources, targets, cell, feed if feed_previous else None, variables.dtype)

    with tf.variable_scope(scope or "embedding_tied_rnn_seq2seq", dtype=dtype) as variables:
        embedding = unrolled_decoders.new_embedding(num_symbols, embedding_size, output_projection)
        sources, targets = (
            unrolled_decoders.embedded(embedding, encoder_inputs),
            unrolled_decoders.embedded(embedding, decoder_inputs),
        )
        cell = _projecting(cell, num_decoder_symbols or num_symbols, output_projection)
        return _decode(run, feed_previous)


def embedding_attention_seq2seq(
    encoder_inputs: Any,
    decoder_inputs: Any,
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_attention_seq2seq", dtype=dtype):
        outputs, state = _encode(_copy_for_encoder(cell), encoder_inputs, num_encoder_symbols, embedding_size)
        decoder = partial(
            unrolled_decoders.embedding_attention_decoder,
            decoder_inputs,
            state,
            tf.stack(outputs, 1),
            _projecting(cell, num_decoder_symbols, output_projection),
            num_decoder_symbols,
            embedding_size,
            num_heads,
            output_projection=output_projection,
            initial_state_attention=initial_state_attention,
        )
        return _decode(decoder, feed_previous)


def one2many_rnn_seq2seq(
    encoder_inputs: Any,
    decoder_inputs_dict: Any,
    enc_cell: Any,
    dec_cells_dict: Any,
    num_encoder_symbols: int,
    num_decoder_symbols_dict: Any,
    embedding_size: int,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> Tuple[Dict[Any, Any], Dict[Any, Any]]:
    if set(dec_cells_dict) != set(decoder_inputs_dict):
        raise ValueError("dec_cells_dict and decoder_inputs_dict name different decoders")
    outputs, states = {}, {}
    with tf.variable_scope(scope or "one2many_rnn_seq2seq", dtype=dtype):
        _, state = _encode(enc_cell, encoder_inputs, num_encoder_symbols, embedding_size)
        for name, inputs in decoder_inputs_dict.items():
            symbols = num_decoder_symbols_dict[name]
            with tf.variable_scope(f"one2many_decoder_{name}"):
                cell = OutputProjectionWrapper(dec_cells_dict[name], symbols)
                decoder = partial(unrolled_decoders.embedding_rnn_decoder, inputs, state, cell, symbols, embedding_size)
                outputs[name], states[name] = _decode(decoder, feed_previous, always_update=True)
    return outputs, states


def _copy_for_encoder(cell: Any) -> Any:
    """A cell that has run cannot be copied, so a model that reuses its variables reuses the first copy too."""
    scope = tf.get_variable_scope()
    copies = remembered(_Copies).setdefault(cell, {})
    if not (scope.reuse and scope.name in copies):
        copies[scope.name] = copy.deepcopy(cell)
    return copies[scope.name]


def _encode(cell: Any, inputs: Any, symbols: int, embedding_size: int) -> Any:
    cell = EmbeddingWrapper(cell, symbols, embedding_size)
    return tf.nn.static_rnn(cell, inputs, dtype=tf.get_variable_scope().dtype)


def _projecting(cell: Any, symbols: int, output_projection: Any) -> Any:
    """With an `output_projection`, it is the caller who turns outputs into logits."""
    return OutputProjectionWrapper(cell, symbols) if output_projection is None else cell


def _decode(decoder: Callable[..., Decoded], feed_previous: Any, always_update: bool = False) -> Decoded:
    """Where a tensor makes the choice, both decoders are built, on the same variables."""
    if isinstance(feed_previous, bool):
        return decoder(feed_previous=feed_previous, update_embedding_for_previous=True)

    def branch(feeds: bool) -> Decoded:
        with tf.variable_scope(tf.get_variable_scope(), reuse=None if feeds else True):
            return decoder(feed_previous=feeds, update_embedding_for_previous=always_update)

    return tf.cond(feed_previous, lambda: branch(True), lambda: branch(False), strict=True)
