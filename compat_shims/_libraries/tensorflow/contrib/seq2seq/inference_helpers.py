"""Helpers that choose a decoder's next input from its own output."""

from typing import Any, Callable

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


class Helper:
    """By default a sample is one integer a row, as it was for helpers written before 1.4."""

    _batch_size: Any = None
    _sample_ids_shape = tf.TensorShape([])
    _sample_ids_dtype = tf.int32

    @property
    def batch_size(self) -> Any:
        if self._batch_size is None:
            raise ValueError("batch_size accessed before initialize was called")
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
    def __init__(
        self,
        initialize_fn: Any,
        sample_fn: Any,
        next_inputs_fn: Any,
        sample_ids_shape: Any = None,
        sample_ids_dtype: Any = None,
    ) -> None:
        self._initialize_fn, self._sample_fn, self._next_inputs_fn = initialize_fn, sample_fn, next_inputs_fn
        self._sample_ids_shape = tf.TensorShape(sample_ids_shape or [])
        self._sample_ids_dtype = sample_ids_dtype or tf.int32

    def initialize(self, name: Any = None) -> Any:
        finished, inputs = self._initialize_fn()
        if self._batch_size is None:
            self._batch_size = tf.size(finished)
        return finished, inputs

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        return self._sample_fn(time=time, outputs=outputs, state=state)

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None) -> Any:
        return self._next_inputs_fn(time=time, outputs=outputs, state=state, sample_ids=sample_ids)


class _FreeRunningHelper(Helper):
    _start_inputs: Any

    def initialize(self, name: Any = None) -> Any:
        return tf.tile([False], [self._batch_size]), self._start_inputs


class GreedyEmbeddingHelper(_FreeRunningHelper):
    def __init__(self, embedding: Any, start_tokens: Any, end_token: Any) -> None:
        self._embedding_fn = as_lookup(embedding)
        self._start_tokens = with_rank(start_tokens, "start_tokens", 1, dtype=tf.int32)
        self._end_token = with_rank(end_token, "end_token", 0, dtype=tf.int32)
        self._batch_size = tf.size(self._start_tokens)
        self._start_inputs = self._embedding_fn(self._start_tokens)

    def sample(self, time: Any, outputs: Any, state: Any, name: Any = None) -> Any:
        return tf.argmax(outputs, -1, output_type=tf.int32)

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None) -> Any:
        finished = tf.equal(sample_ids, self._end_token)
        # The end token need not have an embedding.
        inputs = tf.cond(tf.reduce_all(finished), lambda: self._start_inputs, lambda: self._embedding_fn(sample_ids))
        return finished, inputs, state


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

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: Any = None) -> Any:
        inputs = sample_ids if self._next_inputs_fn is None else self._next_inputs_fn(sample_ids)
        return self._end_fn(sample_ids), inputs, state
