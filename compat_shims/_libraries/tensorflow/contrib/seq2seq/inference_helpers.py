"""What a decoder asks of a helper, and the helpers that feed it its own output.

Programs subclass these and read attributes such as `_embedding_fn` and `_start_inputs`, so those keep their old names.
"""

from typing import Any, Callable, Tuple

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.sequence_shapes import with_rank

__all__ = [
    "CustomHelper",
    "GreedyEmbeddingHelper",
    "Helper",
    "InferenceHelper",
    "SampleEmbeddingHelper",
    "bernoulli_sample",
    "categorical_sample",
]


def bernoulli_sample(
    probs: Any = None, logits: Any = None, dtype: Any = tf.int32, sample_shape: Any = (), seed: Any = None
) -> Any:
    probs = tf.sigmoid(logits) if probs is None else tf.convert_to_tensor(probs)
    shape = tf.concat([_as_shape(sample_shape), tf.shape(probs)], 0)
    return tf.cast(tf.random_uniform(shape, dtype=probs.dtype, seed=seed) < probs, dtype)


def categorical_sample(logits: Any, dtype: Any = tf.int32, sample_shape: Any = (), seed: Any = None) -> Any:
    shape, sample_shape = tf.shape(logits), _as_shape(sample_shape)
    draws = tf.random.categorical(tf.reshape(logits, [-1, shape[-1]]), tf.reduce_prod(sample_shape), seed=seed)
    return tf.cast(tf.reshape(tf.transpose(draws), tf.concat([sample_shape, shape[:-1]], 0)), dtype)


def _as_shape(size_or_shape: Any) -> Any:
    return tf.reshape(tf.convert_to_tensor(size_or_shape, tf.int32), [-1])


def as_lookup(embedding: Any) -> Callable[[Any], Any]:
    return embedding if callable(embedding) else lambda ids: tf.nn.embedding_lookup(embedding, ids)


def unless_all(ended: Any, make_inputs: Callable[[], Any], filler: Any) -> Any:
    """Once every row has ended nothing reads the next inputs, and making them could be out of range."""
    return tf.cond(tf.reduce_any(~ended), make_inputs, lambda: filler)


class Helper:
    """By default a sample is one integer a row, as it was for helpers written before 1.4."""

    _batch_size: Any = None
    _sample_ids_shape = tf.TensorShape([])
    _sample_ids_dtype = tf.int32

    @property
    def batch_size(self) -> Any:
        if self._batch_size is None:
            raise ValueError("This helper learns its batch size in initialize(), which has not run yet")
        return self._batch_size

    @property
    def sample_ids_shape(self) -> Any:
        return self._sample_ids_shape

    @property
    def sample_ids_dtype(self) -> Any:
        return self._sample_ids_dtype

    def initialize(self, name: Any = None) -> Any:
        """Returns `(finished, inputs)`."""
        raise NotImplementedError

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        raise NotImplementedError

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None) -> Any:
        """Returns `(finished, inputs, state)`."""
        raise NotImplementedError


class CustomHelper(Helper):
    """The three methods as three functions, which get their arguments by keyword."""

    def __init__(
        self,
        initialize_fn: Any,
        sample_fn: Any,
        next_inputs_fn: Any,
        sample_ids_shape: Any = None,
        sample_ids_dtype: Any = None,
    ) -> None:
        self._initialize_fn, self._sample_fn, self._next_inputs_fn = initialize_fn, sample_fn, next_inputs_fn
        if sample_ids_shape:
            self._sample_ids_shape = tf.TensorShape(sample_ids_shape)
        if sample_ids_dtype:
            self._sample_ids_dtype = sample_ids_dtype

    def initialize(self, name: Any = None) -> Any:
        ended, inputs = self._initialize_fn()
        self._batch_size = tf.size(ended) if self._batch_size is None else self._batch_size
        return ended, inputs

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        return _ask(self._sample_fn, time, outputs, state)

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None) -> Any:
        return _ask(self._next_inputs_fn, time, outputs, state, sample_ids)


def _ask(function: Callable[..., Any], *step: Any) -> Any:
    return function(**dict(zip(("time", "outputs", "state", "sample_ids"), step)))


class _FreeRunningHelper(Helper):
    """Every row runs from `_start_inputs`. After that its last sample alone decides how it goes on."""

    _start_inputs: Any

    def initialize(self, name: Any = None) -> Any:
        return tf.fill([self._batch_size], False), self._start_inputs

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None) -> Any:
        return (*self._step_after(sample_ids), state)

    def _step_after(self, samples: Any) -> Tuple[Any, Any]:
        """Which rows have ended, and what each is fed."""
        raise NotImplementedError


class GreedyEmbeddingHelper(_FreeRunningHelper):
    def __init__(self, embedding: Any, start_tokens: Any, end_token: Any) -> None:
        tokens = with_rank(start_tokens, "start_tokens", 1, dtype=tf.int32)
        self._start_tokens, self._end_token = tokens, with_rank(end_token, "end_token", 0, dtype=tf.int32)
        self._embedding_fn = as_lookup(embedding)
        self._batch_size, self._start_inputs = tf.size(tokens), self._embedding_fn(tokens)

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        return tf.argmax(outputs, -1, output_type=tf.int32)

    def _step_after(self, samples: Any) -> Tuple[Any, Any]:
        ended = tf.equal(samples, self._end_token)
        return ended, unless_all(ended, lambda: self._embedding_fn(samples), self._start_inputs)


class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    def __init__(
        self, embedding: Any, start_tokens: Any, end_token: Any, softmax_temperature: Any = None, seed: Any = None
    ) -> None:
        super().__init__(embedding, start_tokens, end_token)
        self._softmax_temperature, self._seed = softmax_temperature, seed

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        logits = outputs if self._softmax_temperature is None else outputs / self._softmax_temperature
        return categorical_sample(logits, seed=self._seed)


class InferenceHelper(_FreeRunningHelper):
    def __init__(
        self,
        sample_fn: Any,
        sample_shape: Any,
        sample_dtype: Any,
        start_inputs: Any,
        end_fn: Any,
        next_inputs_fn: Any = None,
    ) -> None:
        self._sample_fn, self._end_fn, self._next_inputs_fn = sample_fn, end_fn, next_inputs_fn
        self._sample_ids_shape, self._sample_ids_dtype = tf.TensorShape(sample_shape), sample_dtype
        self._start_inputs = tf.convert_to_tensor(start_inputs, name="start_inputs")
        self._batch_size = tf.shape(self._start_inputs)[0]

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        return self._sample_fn(outputs)

    def _step_after(self, samples: Any) -> Tuple[Any, Any]:
        inputs = samples if self._next_inputs_fn is None else self._next_inputs_fn(samples)
        return self._end_fn(samples), inputs
