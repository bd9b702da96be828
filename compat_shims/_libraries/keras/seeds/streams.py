"""The numbers of one seeded TensorFlow operation, run after run.

The operation itself would start over each time that Keras traces a step anew, as for a smaller last batch. So its place
in the stream is kept in a variable, and a stateless operation reads from there.
"""

from typing import Any, Optional

import tensorflow as tf
from tensorflow.python.ops.resource_variable_ops import ResourceVariable

_STATELESS = {
    "uniform": "StatelessRandomUniformV2",
    "normal": "StatelessRandomNormalV2",
    "truncated_normal": "StatelessTruncatedNormalV2",
}
# TensorFlow sets this many counts aside for each number that a run gives.
_COUNTS_PER_NUMBER = 256
_STEPS = ("one_step_on_data", "train_function", "test_function", "predict_function")


class Stream:
    """Without a seed, it is that of the next unseeded operation under TensorFlow's global seed."""

    def __init__(self, seed: Optional[int]) -> None:
        self.seeds = tf.compat.v1.random.get_seed(None if seed is None else int(seed))
        # Eagerly, each run of an unseeded operation gets a new seed.
        self._runs_once = seed is None and tf.executing_eagerly()
        self._place: Any = None

    def first(self, kind: str, shape: Any, dtype: Any) -> Any:
        """A standard "uniform", "normal" or "truncated_normal" sample."""
        return self._at(tf.constant(0, tf.int64), kind, shape, dtype)

    def next(self, kind: str, shape: Any, dtype: Any) -> Any:
        if self._runs_once:
            return self.first(kind, shape, dtype)
        if not _may_keep_state():
            return getattr(tf.random, kind)(shape, dtype=dtype, seed=self.seeds[1])
        if self._place is None:
            # Not `tf.Variable`, which a function may call only in its first trace.
            with tf.init_scope():
                self._place = ResourceVariable(0, dtype=tf.int64, trainable=False)
        counts = tf.reduce_prod(tf.cast(shape, tf.int64)) * _COUNTS_PER_NUMBER
        return self._at(self._place.assign_add(counts) - counts, kind, shape, dtype)

    def _at(self, place: Any, kind: str, shape: Any, dtype: Any) -> Any:
        return getattr(tf.raw_ops, _STATELESS[kind])(
            shape=tf.cast(shape, tf.int32),
            key=tf.constant(self.seeds[:1], tf.uint64),
            counter=tf.bitcast(tf.stack([place, self.seeds[1]]), tf.uint64),
            alg=tf.random.Algorithm.PHILOX.value,
            dtype=dtype,
        )


def _may_keep_state() -> bool:
    """Any function but Keras's own steps could be saved, which a variable that no model owns would prevent."""
    if tf.distribute.has_strategy() or not tf.compat.v1.executing_eagerly_outside_functions():
        return False
    graph = tf.compat.v1.get_default_graph()
    while graph.building_function and not graph.name.startswith(_STEPS):
        graph = graph.outer_graph
    return bool(tf.executing_eagerly() or graph.building_function)


def between(low: Any, high: Any, sample: Any) -> Any:
    low, high = (tf.convert_to_tensor(each, sample.dtype) for each in (low, high))
    return sample * (high - low) + low
