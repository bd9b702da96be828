"""Helpers that feed a decoder the true sequence, always or by chance."""

from typing import Any, Callable

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn import _transpose_batch_time

from compat_shims._libraries.tensorflow.contrib.seq2seq.inference_helpers import (
    Helper,
    as_lookup,
    bernoulli_sample,
    categorical_sample,
)
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import with_rank

__all__ = [
    "ScheduledEmbeddingTrainingHelper",
    "ScheduledOutputTrainingHelper",
    "TrainingHelper",
    "_transpose_batch_time",
    "_unstack_ta",
]


def _unstack_ta(steps: Any) -> Any:
    return tf.TensorArray(steps.dtype, tf.shape(steps)[0], element_shape=steps.shape[1:]).unstack(steps)


class TrainingHelper(Helper):
    def __init__(self, inputs: Any, sequence_length: Any, time_major: bool = False, name: Any = None) -> None:
        with tf.name_scope(name, "TrainingHelper"):
            self._inputs = tf.convert_to_tensor(inputs, name="inputs")
            self._sequence_length = with_rank(sequence_length, "sequence_length", 1)
            self._batch_size = tf.size(self._sequence_length)
            steps = self._inputs if time_major else _transpose_batch_time(self._inputs)
            self._input_tas, self._zero_inputs = _unstack_ta(steps), tf.zeros_like(steps[0])

    @property
    def inputs(self) -> Any:
        return self._inputs

    @property
    def sequence_length(self) -> Any:
        return self._sequence_length

    def initialize(self, name: Any = None) -> Any:
        return self._true_step(0)

    def sample(self, time: Any, outputs: Any, state: Any = None, name: Any = None) -> Any:
        return tf.argmax(outputs, -1, output_type=tf.int32)

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any = None, name: Any = None) -> Any:
        return (*self._true_step(time + 1), state)

    def _true_step(self, time: Any) -> Any:
        finished = tf.greater_equal(time, tf.cast(self._sequence_length, tf.int32))
        return finished, tf.cond(tf.reduce_all(finished), lambda: self._zero_inputs, lambda: self._input_tas.read(time))

    def _mixed_step(self, time: Any, is_sampled: Any, make_rows: Callable[[Any], Any]) -> Any:
        """The true step, in which the sampled rows are replaced by `make_rows(their indices)`."""
        finished, truth = self._true_step(time)

        def mixed() -> Any:
            rows = tf.cast(tf.where(is_sampled), tf.int32)
            inputs = tf.where(is_sampled, tf.scatter_nd(rows, make_rows(rows[:, 0]), tf.shape(truth)), truth)
            inputs.set_shape(truth.shape)
            return inputs

        return finished, tf.cond(tf.reduce_any(is_sampled) & ~tf.reduce_all(finished), mixed, lambda: truth)


class ScheduledEmbeddingTrainingHelper(TrainingHelper):
    """A sample is -1 where the true input is fed."""

    def __init__(
        self,
        inputs: Any,
        sequence_length: Any,
        embedding: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: Any = None,
        scheduling_seed: Any = None,
        name: Any = None,
    ) -> None:
        super().__init__(inputs, sequence_length, time_major, name)
        self._embedding_fn, self._seed, self._scheduling_seed = as_lookup(embedding), seed, scheduling_seed
        self._sampling_probability = with_rank(sampling_probability, "sampling_probability", 0, 1)

    def sample(self, time: Any, outputs: Any, state: Any = None, name: Any = None) -> Any:
        chosen = _chosen_rows(self._sampling_probability, self.batch_size, self._scheduling_seed)
        return tf.where(chosen, categorical_sample(outputs, seed=self._seed), tf.fill([self.batch_size], -1))

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any = None, name: Any = None) -> Any:
        step = self._mixed_step(time + 1, sample_ids >= 0, lambda rows: self._embedding_fn(tf.gather(sample_ids, rows)))
        return (*step, state)


class ScheduledOutputTrainingHelper(TrainingHelper):
    """A sample is 1 where the decoder's own output is fed."""

    def __init__(
        self,
        inputs: Any,
        sequence_length: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: Any = None,
        next_inputs_fn: Any = None,
        auxiliary_inputs: Any = None,
        name: Any = None,
    ) -> None:
        self._auxiliary_input_tas = None
        if auxiliary_inputs is not None:
            extra = tf.convert_to_tensor(auxiliary_inputs, name="auxiliary_inputs")
            inputs = tf.concat([inputs, extra], -1)
            self._auxiliary_input_tas = _unstack_ta(extra if time_major else _transpose_batch_time(extra))
        super().__init__(inputs, sequence_length, time_major, name)
        self._seed, self._next_inputs_fn = seed, next_inputs_fn
        self._sampling_probability = with_rank(sampling_probability, "sampling_probability", 0, 1)

    def sample(self, time: Any, outputs: Any, state: Any = None, name: Any = None) -> Any:
        return tf.cast(_chosen_rows(self._sampling_probability, self.batch_size, self._seed), tf.int32)

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any = None, name: Any = None) -> Any:
        def own_outputs(rows: Any) -> Any:
            inputs = tf.gather(outputs, rows)
            if self._next_inputs_fn is not None:
                inputs = self._next_inputs_fn(inputs)
            if self._auxiliary_input_tas is None:
                return inputs
            return tf.concat([inputs, tf.gather(self._auxiliary_input_tas.read(time + 1), rows)], -1)

        return (*self._mixed_step(time + 1, tf.cast(sample_ids, tf.bool), own_outputs), state)


def _chosen_rows(probability: Any, batch_size: Any, seed: Any) -> Any:
    return bernoulli_sample(tf.broadcast_to(probability, [batch_size]), dtype=tf.bool, seed=seed)
