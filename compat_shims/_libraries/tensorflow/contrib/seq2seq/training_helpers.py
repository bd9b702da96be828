"""Helpers that feed a decoder the true sequence, always or by chance.

Programs subclass these and read attributes such as `_input_tas` and `_zero_inputs`, so those keep their old names.
"""

from typing import Any, Tuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.rnn import _transpose_batch_time

from compat_shims._libraries.tensorflow.contrib.seq2seq.inference_helpers import (
    Helper,
    as_lookup,
    bernoulli_sample,
    categorical_sample,
    unless_all,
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

    def _true_step(self, time: Any) -> Tuple[Any, Any]:
        ended = tf.cast(self._sequence_length, tf.int32) <= time
        return ended, unless_all(ended, lambda: self._input_tas.read(time), self._zero_inputs)


class _ScheduledHelper(TrainingHelper):
    """A coin for each row decides whether it is fed the truth, or something made from the decoder's last step."""

    _sampling_probability: Any

    def next_inputs(self, time: Any, outputs: Any, state: Any, sample_ids: Any = None, name: Any = None) -> Any:
        ended, truth = self._true_step(time + 1)
        rows = tf.where(self._is_on_its_own(sample_ids))

        def overwritten() -> Any:
            own = self._own_inputs(tf.cast(rows[:, 0], tf.int32), time + 1, outputs, sample_ids)
            inputs = tf.tensor_scatter_nd_update(truth, rows, own)
            inputs.set_shape(truth.shape)
            return inputs

        return ended, unless_all(ended | tf.equal(tf.size(rows), 0), overwritten, truth), state

    def _toss_coins(self, seed: Any) -> Any:
        chances = tf.broadcast_to(self._sampling_probability, [self.batch_size])
        return bernoulli_sample(chances, dtype=tf.bool, seed=seed)

    def _is_on_its_own(self, samples: Any) -> Any:
        raise NotImplementedError

    def _own_inputs(self, rows: Any, time: Any, outputs: Any, samples: Any) -> Any:
        raise NotImplementedError


class ScheduledEmbeddingTrainingHelper(_ScheduledHelper):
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
        coins = self._toss_coins(self._scheduling_seed)
        words = categorical_sample(outputs, seed=self._seed)
        return tf.where(coins, words, -tf.ones_like(words))

    def _is_on_its_own(self, samples: Any) -> Any:
        return samples >= 0

    def _own_inputs(self, rows: Any, time: Any, outputs: Any, samples: Any) -> Any:
        return self._embedding_fn(tf.gather(samples, rows))


class ScheduledOutputTrainingHelper(_ScheduledHelper):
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
        return tf.cast(self._toss_coins(self._seed), tf.int32)

    def _is_on_its_own(self, samples: Any) -> Any:
        return tf.cast(samples, tf.bool)

    def _own_inputs(self, rows: Any, time: Any, outputs: Any, samples: Any) -> Any:
        own = tf.gather(outputs, rows)
        columns = [own if self._next_inputs_fn is None else self._next_inputs_fn(own)]
        if self._auxiliary_input_tas is not None:
            columns.append(tf.gather(self._auxiliary_input_tas.read(time), rows))
        return tf.concat(columns, -1)
