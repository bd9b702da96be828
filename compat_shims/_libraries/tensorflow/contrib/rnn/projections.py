"""Wrappers that transform a cell's input or output."""

import math
from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.rnn.bases import Wrapper

__all__ = ["EmbeddingWrapper", "InputProjectionWrapper", "OutputProjectionWrapper"]


class EmbeddingWrapper(Wrapper):
    def __init__(
        self, cell: Any, embedding_classes: int, embedding_size: int, initializer: Any = None, reuse: Any = None
    ) -> None:
        super().__init__(cell, reuse)
        if min(embedding_classes, embedding_size) <= 0:
            raise ValueError(f"An embedding needs positive sizes, not {embedding_classes} by {embedding_size}")
        self._embedding_classes, self._embedding_size = embedding_classes, embedding_size
        self._initializer = initializer

    def call(self, inputs: Any, state: Any) -> Any:
        unit_variance = tf.random_uniform_initializer(-math.sqrt(3), math.sqrt(3))
        initializer = self._initializer or tf.get_variable_scope().initializer or unit_variance
        shape, dtype = [self._embedding_classes, self._embedding_size], tf.nest.flatten(state)[0].dtype
        with tf.device("/cpu:0"):
            embedding = self._variable("embedding", shape, dtype, initializer)
            embedded = tf.nn.embedding_lookup(embedding, tf.reshape(inputs, [-1]))
        return self._cell(embedded, state)


class InputProjectionWrapper(Wrapper):
    def __init__(
        self, cell: Any, num_proj: int, activation: Any = None, input_size: Any = None, reuse: Any = None
    ) -> None:
        """`input_size` had no effect in 1.15 either."""
        super().__init__(cell, reuse)
        self._num_proj, self._activation = num_proj, activation

    def call(self, inputs: Any, state: Any) -> Any:
        inputs = self._affine(inputs, self._num_proj)
        return self._cell(self._activation(inputs) if self._activation else inputs, state)


class OutputProjectionWrapper(Wrapper):
    def __init__(self, cell: Any, output_size: int, activation: Any = None, reuse: Any = None) -> None:
        super().__init__(cell, reuse)
        if output_size < 1:
            raise ValueError(f"output_size must be positive, not {output_size}")
        self._output_size, self._activation = output_size, activation

    @property
    def output_size(self) -> Any:
        return self._output_size

    def call(self, inputs: Any, state: Any) -> Any:
        output, state = self._cell(inputs, state)
        output = self._affine(output, self._output_size)
        return self._activation(output) if self._activation else output, state
